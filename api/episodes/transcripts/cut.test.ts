import { expect, test } from 'vitest';
import { cutTranscript } from './cut.ts';

const cut = (text: string, start: number, end: number | null = null) =>
  cutTranscript(Buffer.from(text), { format: 'other', language: 'en' }, { start, end })?.text;

test('a cue stays if most of it does, with the speaker who was named in a part cut off', () => {
  const vtt = `WEBVTT

00:00.000 --> 00:09.000
<v Ana>Are we on?

00:09.000 --> 00:12.500
Fish &amp; chips
<v Bo>1 &lt; 2

00:19.000 --> 00:25.000
Is it off?`;
  expect(cut(vtt, 10, 20)).toBe(
    'WEBVTT\n\n00:00:00.000 --> 00:00:02.500\n<v Ana>Fish &amp; chips\n<v Bo>1 &lt; 2\n',
  );
});

test('JSON stays JSON, and moves later when a trim is widened', () => {
  expect(cut('{"segments":[{"startTime":1,"endTime":2,"body":"Hi."}]}', -0.1)).toBe(
    '{"version":"1.0.0","segments":[{"startTime":1.1,"endTime":2.1,"body":"Hi."}]}',
  );
});

test('a line with no end lasts until the next, and a file with no times is not cut', () => {
  expect(cut('[0:00] One.\n[25:00:00] Two.\n[25:00:30] Three.', 60, 90_030)).toBe(
    'WEBVTT\n\n00:00:00.000 --> 24:59:00.000\nOne.\n\n24:59:00.000 --> 24:59:30.000\nTwo.\n',
  );
  expect(cut('Only words.', 1)).toBeUndefined();
});
