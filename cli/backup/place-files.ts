import type { Readable } from 'node:stream';
import pMap from 'p-map';
import { StartError } from '../../api/platform/config.ts';
import { ifMissing } from '../../api/platform/storage/missing.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { reasonOf } from '../reasons.ts';
import { setFileAside } from './aside.ts';
import { checksumOf, isSame, measuring, type Checksum } from './checksum.ts';
import type { FileArea } from './site.ts';
import { FILES_AT_ONCE, type Task } from './task.ts';

export interface Arrival {
  to: FileArea;
  key: string;
  bytes: number;
  open: () => Promise<Readable>;
  /** Where it is known beforehand. */
  checksum?: Checksum;
}

async function place({ to, key, open, checksum }: Arrival, aside: string) {
  const readBack = async () => checksumOf(await to.storage.read(key));
  const present = await readBack().catch(ifMissing(undefined));
  if (present) {
    if (isSame(present, checksum ?? (await checksumOf(await open())))) return;
    await setFileAside(to, key, aside);
  }
  const content = await open();
  // The fault is met again on reading.
  content.on('error', () => undefined);
  const sent = measuring(content);
  await to.storage.put(key, sent.stream);
  if (!isSame(await readBack(), checksum ?? sent.checksum())) {
    throw new Error('It reads back with other bytes.');
  }
}

/** Stores each file and reads it back. One that is there already stays, and another is set aside. */
export async function placeFiles(
  files: AsyncIterable<Arrival>,
  { totalBytes, aside }: { totalBytes: number; aside: string },
  task: Task,
) {
  using progress = task.count('Writing files', totalBytes, describeBytes);
  const { length } = await pMap(
    files,
    async (file) => {
      await place(file, aside).catch((cause: unknown) => {
        const name = `${file.to.name}/${file.key}`;
        throw new StartError(`${name} cannot be copied. ${reasonOf(cause)}`, { cause });
      });
      progress.advance(file.bytes);
    },
    { concurrency: FILES_AT_ONCE },
  );
  return length;
}
