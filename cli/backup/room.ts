import { stat } from 'node:fs/promises';
import { StartError, type Config } from '../../api/platform/config.ts';
import { freeBytesAt, nearestExisting } from '../../api/platform/disk.ts';
import { describeBytes } from '../../api/platform/units.ts';

const diskOf = async (path: string) => (await stat(nearestExisting(path))).dev;

/** On the site's own disk, the reserve stays free for its database. */
export async function requireRoom(config: Config, folder: string, bytes: number) {
  const isShared = (await diskOf(folder)) === (await diskOf(config.dataDir));
  const reserveBytes = isShared ? config.diskReserveBytes : 0;
  const freeBytes = await freeBytesAt(nearestExisting(folder));
  if (freeBytes >= bytes + reserveBytes) return;
  const reserve = reserveBytes
    ? `, of which DISK_RESERVE_MB holds back ${describeBytes(reserveBytes)}`
    : '';
  throw new StartError(
    `There is no room in ${folder}. This needs ${describeBytes(bytes)}, and the disk has ` +
      `${describeBytes(freeBytes)} free${reserve}.`,
  );
}
