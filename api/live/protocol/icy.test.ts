import { expect, test } from 'vitest';
import { createIcyWeaver, icyBlock } from './icy.ts';

test('a title is padded, and can neither end early nor overflow its length byte', () => {
  expect(icyBlock('').toString()).toBe("\x01StreamTitle='';\0");
  expect(icyBlock('a').toString()).toBe(`\x02StreamTitle='a';${'\0'.repeat(16)}`);
  expect(icyBlock("It's'\0;x").toString()).toBe("\x02StreamTitle='It's’;x';\0\0\0\0\0\0\0\0");
  const long = icyBlock('é'.repeat(5000));
  expect([long[0], long.length, long.subarray(-5).toString()]).toEqual([255, 4081, "é';\0"]);
});

test('a title is sent after 16,000 bytes, and then only when it changes', () => {
  const weave = createIcyWeaver();
  const [one, two] = [Buffer.from('<1>'), Buffer.from('<2>')];
  const audio = (length: number) => Buffer.alloc(length, 'x');
  const shape = (bytes: Buffer) => bytes.toString().replace(/x+/g, (run) => `[${run.length}]`);
  const first = audio(15_999);
  expect(weave(first, one)).toBe(first);
  expect(shape(weave(audio(1), one))).toBe('[1]<1>');
  expect(shape(weave(audio(16_010), one))).toBe('[16000]\0[10]');
  expect(shape(weave(audio(32_000), two))).toBe('[15990]<2>[16000]\0[10]');
});
