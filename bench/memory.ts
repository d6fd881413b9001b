import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { GB, MB } from '../api/platform/units.ts';
import { wavFile } from '../tests/support/audio.ts';
import { memoryMb, resetPeakMemory } from './process.ts';
import { openSite, type Engine, type Site, type Size } from './site/index.ts';
import { median } from './timing.ts';

const REST_MS = 30_000;
const BOUNDARY = 'bench';

/** The largest file that the site takes, made as it is sent. */
async function* hugeWav(onProgress: (quarter: number) => void) {
  const sound = Buffer.alloc(MB, wavFile({ seconds: 1 }).subarray(44));
  const first = Buffer.concat([wavFile({ seconds: 0 }), sound], MB);
  first.writeUInt32LE(2 * GB - 8, 4);
  first.writeUInt32LE(2 * GB - 44, 40);
  yield `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="long.wav"\r\n\r\n`;
  for (let sent = MB; sent <= 2 * GB; sent += MB) {
    yield sent === MB ? first : sound;
    onProgress(Math.ceil(sent / (GB / 2)) - 1);
  }
  yield `\r\n--${BOUNDARY}--\r\n`;
}

async function upload(site: Site) {
  // Memory rises and falls between collections, so one reading says little.
  const quarters: number[][] = [[], [], [], []];
  const outgoing = request(`${site.origin}/api/uploads`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${site.admin.token}`,
      'content-type': `multipart/form-data; boundary=${BOUNDARY}`,
    },
  });
  const [[answer]] = await Promise.all([
    once(outgoing, 'response'),
    pipeline(
      hugeWav((quarter) => quarters[quarter].push(memoryMb(site.pid))),
      outgoing,
    ),
  ]);
  const body = await json(answer);
  if (body.size_bytes !== 2 * GB) throw new Error(`The upload failed: ${JSON.stringify(body)}`);
  return quarters.map(median);
}

export async function memory({ engine, size }: { engine: Engine; size: Size }) {
  await using site = await openSite(engine, size);
  const program = `/programs/${site.regularId}`;
  for (const path of ['/', `/episodes/${site.episodeId}`, program, `${program}/feed.xml`])
    await (await fetch(site.origin + path)).arrayBuffer();
  await sleep(REST_MS);
  console.log(`  Idle: ${Math.round(memoryMb(site.pid))} MB resident (target: 200)`);

  resetPeakMemory(site.pid);
  const quarters = await upload(site);
  console.log(
    `  The median of each quarter of a 2 GB upload: ${quarters.map(Math.round).join(', ')} MB;` +
      ` peak ${Math.round(memoryMb(site.pid, 'VmHWM'))} MB`,
  );
}
