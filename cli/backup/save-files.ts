import { join } from 'node:path';
import { pMapIterable, pMapSkip } from 'p-map';
import { StartError } from '../../api/platform/config.ts';
import type { StoredKey } from '../../api/platform/storage/index.ts';
import { ifMissing } from '../../api/platform/storage/missing.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { reasonOf } from '../reasons.ts';
import { writePrivately } from './checksum.ts';
import { writeJsonLines } from './json-lines.ts';
import { FILE_LIST, isSafeKey, type FileEntry } from './manifest.ts';
import type { Reuse } from './reuse.ts';
import type { FileArea } from './site.ts';
import { FILES_AT_ONCE, type Task } from './task.ts';

/** Skywave makes no key that could leave a folder, but anyone may put one in a bucket. */
export async function* listFiles(areas: FileArea[], task?: Task) {
  for (const area of areas) {
    for await (const file of area.storage.list('')) {
      if (isSafeKey(file.key)) yield { area, file };
      else task?.say(`${JSON.stringify(file.key)} is not Skywave's, and is left out.`);
    }
  }
}

export async function bytesToCopy(areas: FileArea[], reuse?: Reuse) {
  let bytes = 0;
  for await (const { area, file } of listFiles(areas)) {
    if (!(await reuse?.find(area.name, file))) bytes += file.sizeBytes;
  }
  return bytes;
}

/** Puts every file in the draft, and writes their list. */
export async function saveFiles(
  areas: FileArea[],
  draft: string,
  { reuse, expectedBytes }: { reuse: Reuse; expectedBytes: number },
  task: Task,
) {
  using progress = task.count('Copying files', expectedBytes, describeBytes);
  const totals = { count: 0, total_bytes: 0 };
  let copiedBytes = 0;

  async function copy({ name, storage }: FileArea, { key }: StoredKey) {
    try {
      // Only a deletion that began before the pause can take a file, and nothing needs that one.
      const content = await storage.read(key).catch(ifMissing(undefined));
      if (!content) return undefined;
      // The fault is met again on reading.
      content.on('error', () => undefined);
      const options = { progress, signal: task.signal };
      const checksum = await writePrivately(join(draft, name, key), content, options);
      copiedBytes += checksum.bytes;
      return checksum;
    } catch (cause) {
      throw new StartError(`${name}/${key} cannot be copied. ${reasonOf(cause)}`, { cause });
    }
  }

  const entries = pMapIterable(
    listFiles(areas, task),
    async ({ area, file }): Promise<FileEntry | typeof pMapSkip> => {
      const checksum = (await reuse.share(area.name, file)) ?? (await copy(area, file));
      if (!checksum) return pMapSkip;
      totals.count += 1;
      totals.total_bytes += checksum.bytes;
      return { area: area.name, key: file.key, ...checksum, modified_at: file.modifiedAt };
    },
    { concurrency: FILES_AT_ONCE },
  );
  const list = await writeJsonLines(join(draft, FILE_LIST), entries, task.signal);
  return { files: { ...list, ...totals }, copiedBytes };
}
