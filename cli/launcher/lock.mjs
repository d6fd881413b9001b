import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { say } from './report.mjs';

// The holder proves that it lives by touching the file. A process id would not do: after a
// restart, above all in a container, another process has it.
const HEARTBEAT_MS = 1000;
const ABANDONED_MS = 10_000;
const RETRY_MS = 200;

/** @param {string} file */
function tryLock(file) {
  const held = statSync(file, { throwIfNoEntry: false });
  if (held && Date.now() - held.mtimeMs > ABANDONED_MS) rmSync(file, { force: true });
  try {
    writeFileSync(file, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}

/**
 * Does `work` unless `isDone`, in one launcher at a time. When there is nothing to do it writes
 * nothing, so a finished set-up also starts from a read-only folder.
 * @param {string} lockFile
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 */
export async function doOnce(lockFile, isDone, work) {
  if (isDone()) return;
  mkdirSync(dirname(lockFile), { recursive: true });
  if (!tryLock(lockFile)) {
    say('Waiting for another Skywave command to finish setting up...');
    while (!tryLock(lockFile)) await setTimeout(RETRY_MS);
  }
  const heartbeat = setInterval(() => utimesSync(lockFile, new Date(), new Date()), HEARTBEAT_MS);
  try {
    if (!isDone()) await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(lockFile, { force: true });
  }
}
