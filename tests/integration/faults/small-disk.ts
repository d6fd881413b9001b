// A tmpfs in a mount namespace of the server's own: nothing else sees it, and it goes with the server.
import { spawnSync } from 'node:child_process';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { MB } from '../../../api/platform/units.ts';
import { openStation } from './station.ts';

const UNSHARE = ['unshare', '--user', '--map-root-user', '--mount'];
const MOUNT = 'mount -t tmpfs -o size=128m tmpfs';
/** The log is on that disk too, and `tail` shows it to the test. */
const SCRIPT = `${MOUNT} "$DATA_DIR" && cd "$DATA_DIR" && : >log || exit 1
  tail --pid=$$ -n +1 -f "$DATA_DIR/log" &
  exec "$@" >>log 2>&1`;

function requireRightToMount({ skip }: TestContext) {
  const [program, ...args] = [...UNSHARE, 'sh', '-c', `${MOUNT} /tmp`];
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  if (status === 0) return;
  const reason = `A FULL DISK WAS NOT TESTED: this account may not mount a tmpfs. ${error ?? stderr}`;
  if (process.env.CI) throw new Error(reason);
  console.warn(reason);
  skip(reason);
}

export async function openOnSmallDisk(context: TestContext) {
  requireRightToMount(context);
  const station = await openStation(context, { DISK_RESERVE_MB: '16' }, [
    ...UNSHARE,
    'sh',
    '-c',
    SCRIPT,
    'sh',
  ]);
  const root = `/proc/${station.server.pid}/root${station.dataDir}`;
  const ballast = join(root, 'ballast');

  return {
    station,
    root,
    filesIn: (folder: string) => station.filesIn(folder, root),
    fillUntil(freeBytes: number) {
      const { bavail, bsize } = statfsSync(root);
      appendFileSync(ballast, Buffer.alloc(bavail * bsize - freeBytes));
    },
    fill() {
      try {
        for (;;) appendFileSync(ballast, Buffer.alloc(MB));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    clear: () => rmSync(ballast),
  };
}
