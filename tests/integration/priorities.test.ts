// Background work must leave the processor to pages and live audio. Only Linux has a priority for each thread.
import { writeFile } from 'node:fs/promises';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { runFfmpeg } from '../../api/media/ffmpeg/run.ts';
import { askWorker } from '../../api/platform/worker-thread.ts';
import { scratchFolder } from '../support/api.ts';

test('a worker thread lowers its own priority, and not that of the event loop', async () => {
  const own = getPriority();
  const script = join(await scratchFolder(), 'tell.mjs');
  await writeFile(
    script,
    `import { getPriority } from 'node:os';
    import { parentPort } from 'node:worker_threads';
    parentPort.postMessage(getPriority());`,
  );

  const told = await askWorker({ name: 'tell', moduleUrl: pathToFileURL(script).href }, null);

  expect(told).toBe(Math.max(own, 10));
  expect(getPriority()).toBe(own);
});

test('an encoding runs at the lowest priority', async () => {
  const ffmpegPath = join(await scratchFolder(), 'ffmpeg');
  // The priority is set after the start, so the stand-in waits for it.
  const script = '#!/bin/sh\nuntil [ "$(nice)" = 19 ]; do sleep 0.05; done\nnice >&2\n';
  await writeFile(ffmpegPath, script, { mode: 0o755 });

  expect(await runFfmpeg({ ffmpegPath, args: [], timeLimitMs: 20_000 })).toBe('19\n');
});
