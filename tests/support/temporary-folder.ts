import { existsSync, mkdtempSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MEMORY = '/dev/shm';
/** A container's is often only 64 MB. */
const NEEDED_BYTES = 2 * 1024 ** 3;

function hasRoomInMemory() {
  if (!existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize >= NEEDED_BYTES;
}

const parent = hasRoomInMemory() ? MEMORY : tmpdir();

/** In memory where the system allows, since the product waits for the disk after each write. */
export const temporaryFolder = (name: string) => mkdtempSync(join(parent, `skywave-${name}-`));
