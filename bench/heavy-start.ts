import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { bodyOf } from '../tests/support/api-caller.ts';
import { createEpisode } from '../tests/support/api-content.ts';
import { mp3File } from '../tests/support/audio.ts';
import { LAUNCH_OPTIONS } from '../tests/support/browser.ts';
import { ADMIN, startServer } from '../tests/support/server.ts';
import { temporaryFolder } from '../tests/support/temporary-folder.ts';
import { timeFirstSound } from './slow-phone.ts';
import { median } from './timing.ts';

/** An ID3 tag of 3 MB, as large as one with a big cover. */
const HEAVY_TAG = Buffer.concat([
  Buffer.from('ID3\x03\0\0\x01\x40\0\0', 'latin1'),
  Buffer.alloc(3 * 2 ** 20),
]);

function hourOfM4a() {
  const cwd = temporaryFolder('bench');
  const run = (options: string) =>
    execFileSync('ffmpeg', `-v error ${options}`.split(' '), { cwd });
  run('-f lavfi -i sine=d=10 -b:a 32k short.m4a');
  run('-stream_loop 359 -i short.m4a -c copy hour.m4a');
  const file = readFileSync(join(cwd, 'hour.m4a'));
  rmSync(cwd, { recursive: true });
  return file;
}

/** First sound of files with much in front of it. Needs ffmpeg. */
export async function heavyStart() {
  const site = await startServer({ ...ADMIN, FFMPEG_PATH: 'ffmpeg' });
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  try {
    const member = await site.addMember();
    const plain = await mp3File({ seconds: 60 });
    const files = {
      'Plain MP3': plain,
      'MP3 behind a 3 MB tag': Buffer.concat([HEAVY_TAG, plain]),
      'Hour-long M4A': hourOfM4a(),
    };
    for (const [name, audio] of Object.entries(files)) {
      const { id } = await createEpisode(member, { audio });
      const stateOf = async () => bodyOf(await member.get(`/api/episodes/${id}/processing`)).state;
      while ((await stateOf()) === 'working') await sleep(500);
      const times = [];
      for (let run = 0; run < 3; run += 1) {
        const url = `${site.origin}/episodes/${id}`;
        times.push((await timeFirstSound(browser, url, 'visible')).soundMs);
      }
      console.log(`  ${name}: sound at ${(median(times) / 1000).toFixed(2)} s, median of 3`);
    }
  } finally {
    await browser.close();
    await site.stop();
  }
}
