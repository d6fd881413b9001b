import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StartError } from '../../api/platform/config.ts';

// One of these files is the proof that the demo made the folder. It holds the seeder's process id.
const SEEDING = 'skywave-demo.seeding';
const SEEDED = 'skywave-demo.seeded';

/** Says what the folder held. Unless that is a whole station, it is now empty and ours to seed. */
export async function claimFolder(folder: string): Promise<'new' | 'interrupted' | 'seeded'> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new StartError(`DEMO_DATA_DIR cannot be created. ${String(error)}`);
  });
  const names = await readdir(folder);
  if (names.includes(SEEDED)) return 'seeded';

  const marker = join(folder, SEEDING);
  const wasInterrupted = names.includes(SEEDING);
  if (!wasInterrupted && names.length > 0) {
    throw new StartError(
      `${folder} holds files that the demo did not make. Set DEMO_DATA_DIR to a new or empty folder.`,
    );
  }
  if (wasInterrupted && isAnotherProcess(Number(await readFile(marker, 'utf8')))) {
    throw new StartError(
      `Another demo is still filling ${folder}. If none is running, delete that folder.`,
    );
  }

  // The marker stays throughout, so that this clearing can be interrupted too.
  await writeFile(marker, String(process.pid), { flush: true });
  for (const name of names) {
    if (name !== SEEDING) await rm(join(folder, name), { recursive: true, force: true });
  }
  return wasInterrupted ? 'interrupted' : 'new';
}

export const markSeeded = (folder: string) => rename(join(folder, SEEDING), join(folder, SEEDED));

function isAnotherProcess(pid: number): boolean {
  // A restarted container hands out the same ids again.
  if (!(pid > 0) || pid === process.pid) return false;
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
