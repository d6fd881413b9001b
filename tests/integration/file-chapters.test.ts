import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareAudio } from '../../api/media/index.ts';
import { scratchFolder } from '../support/api.ts';

const CHAPTERS = [
  { start_seconds: 0, title: 'Opening' },
  { start_seconds: 1.25, title: 'Café 東京' },
  { start_seconds: 3, title: 'Goodbye' },
];

const METADATA = CHAPTERS.map(
  ({ start_seconds, title }, index) =>
    `[CHAPTER]\nTIMEBASE=1/1000\nSTART=${start_seconds * 1000}\n` +
    `END=${(CHAPTERS[index + 1]?.start_seconds ?? 4) * 1000}\ntitle=${title}\n`,
).join('');

test.each([
  ['ID3v2.3', 'a.mp3', ['-id3v2_version', '3']],
  ['ID3v2.4', 'a.mp3', []],
  ['a chapter track', 'a.m4a', ['-movflags', 'disable_chpl']],
  ['a chapter track behind the index', 'a.m4a', ['-movflags', 'disable_chpl+faststart']],
  ["Nero's list", 'nero.m4a', []],
])('chapters are read from %s', async (_, name, options) => {
  const folder = await scratchFolder();
  const [metadata, path] = [join(folder, 'metadata'), join(folder, name)];
  writeFileSync(metadata, `;FFMETADATA1\n${METADATA}`);
  const inputs = ['-f', 'lavfi', '-i', 'sine=d=4', '-i', metadata];
  execFileSync('ffmpeg', ['-v', 'error', ...inputs, ...options, path]);
  if (name === 'nero.m4a') {
    const bytes = readFileSync(path);
    bytes.write('free', bytes.lastIndexOf('tref'));
    writeFileSync(path, bytes);
  }
  expect((await prepareAudio(path, join(folder, 'out'))).tags.chapters).toEqual(CHAPTERS);
});
