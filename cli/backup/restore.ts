import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { StartError, type Config } from '../../api/platform/config.ts';
import { MIGRATIONS } from '../../api/platform/database/migrate.ts';
import { describeDatabase } from '../../api/platform/database/open.ts';
import { folderStorage } from '../../api/platform/storage/folder.ts';
import { ifMissing } from '../../api/platform/storage/missing.ts';
import { asideFolder, freeName, setFileAside } from './aside.ts';
import { writePrivately } from './checksum.ts';
import { loadRows } from './database/load.ts';
import type { Rows } from './database/tables.ts';
import { readJsonLines } from './json-lines.ts';
import { fromNewerRelease, readFileList, SECRET, tablePath, type Backup } from './manifest.ts';
import { placeFiles, type Arrival } from './place-files.ts';
import { requireRoom } from './room.ts';
import { listFiles } from './save-files.ts';
import { isEmpty, openAreas, type FileArea } from './site.ts';
import { examineTarget, replaceDatabase } from './target.ts';
import { newStamp, type Task } from './task.ts';
import { verifyBackup } from './verify.ts';

const rowSchema = z.array(z.union([z.string(), z.number(), z.null()]));

const rowsOf = ({ folder, manifest: { migration, tables } }: Backup): Rows => ({
  migration,
  tables,
  async *read(name) {
    for await (const row of readJsonLines(join(folder, tablePath(name))))
      yield rowSchema.parse(row);
  },
});

async function* filesOf(backup: Backup, areas: FileArea[]): AsyncGenerator<Arrival> {
  const saved = folderStorage(backup.folder);
  for await (const file of readFileList(backup)) {
    const to = areas.find(({ name }) => name === file.area);
    const open = () => saved.read(`${file.area}/${file.key}`);
    if (to) yield { to, key: file.key, bytes: file.bytes, open, checksum: file };
  }
}

async function requireFreeTarget(config: Config, areas: FileArea[], force: boolean, task: Task) {
  const target = await examineTarget(config, task.log);
  if (force || target.interrupted?.command === 'restore') return target;
  const refuse = (place: string) =>
    new StartError(
      `${place} already holds data, so nothing was changed. Restore to an empty place, or add ` +
        '--force, which sets aside what it replaces.',
    );
  if (target.holds === 'data') throw refuse(describeDatabase(config));
  for (const { storage, folder } of areas) {
    if (!(await isEmpty(storage))) throw refuse(folder ?? 'The bucket');
  }
  return target;
}

async function bytesOnDisk(config: Config, backup: Backup, areas: FileArea[]) {
  // SQLite writes everything to its log first.
  let total = config.databaseUrl ? 0 : 2 * backup.manifest.database_bytes;
  for await (const { to, key, bytes } of filesOf(backup, areas)) {
    if (to.folder && !existsSync(join(to.folder, key))) total += bytes;
  }
  return total;
}

/** Emptying a bucket onto this disk could fill it, so there such files are left to clean-up. */
async function setOthersAside(backup: Backup, areas: FileArea[], aside: string) {
  for await (const { area, file } of listFiles(areas.filter(({ folder }) => folder))) {
    const isSaved = existsSync(join(backup.folder, area.name, file.key));
    if (!isSaved) await setFileAside(area, file.key, aside);
  }
}

async function placeSecret({ dataDir, secretKey }: Config, secret: string, aside: string) {
  const path = join(dataDir, SECRET);
  const present = await readFile(path, 'utf8').catch(ifMissing(undefined));
  if (present?.trim() === secret || (present === undefined && secretKey)) return;
  if (present !== undefined) {
    await mkdir(aside, { recursive: true, mode: 0o700 });
    await rename(path, join(aside, freeName(aside, SECRET)));
  }
  await writePrivately(path, [secret]);
}

/** Makes the site of these settings the one in the backup. Every refusal comes before any change. */
export async function restoreBackup(config: Config, backup: Backup, force: boolean, task: Task) {
  const { folder, manifest } = backup;
  if (!Object.hasOwn(MIGRATIONS, manifest.migration)) {
    throw fromNewerRelease(folder, `${manifest.version}, migration ${manifest.migration}`);
  }
  const areas = await openAreas(config);
  // Verifying may take hours, so this is asked both before and after.
  await requireFreeTarget(config, areas, force, task);
  await verifyBackup(backup, task);
  const target = await requireFreeTarget(config, areas, force, task);

  const secret = await readFile(join(folder, SECRET), 'utf8');
  if (config.secretKey && config.secretKey !== secret) {
    throw new StartError(
      `SECRET_KEY is not the key of the site in this backup. Unset it, or set it to the content of ${join(folder, SECRET)}.`,
    );
  }
  await requireRoom(config, config.dataDir, await bytesOnDisk(config, backup, areas));

  const mark = { command: 'restore', stamp: target.interrupted?.stamp ?? newStamp() } as const;
  const aside = asideFolder(config, mark.stamp);
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 });
  await replaceDatabase(config, task, { ...target, mark }, async (db) => {
    await placeSecret(config, secret, aside);
    await loadRows(db, rowsOf(backup), task);
    await setOthersAside(backup, areas, aside);
    const totalBytes = manifest.files.total_bytes;
    await placeFiles(filesOf(backup, areas), { totalBytes, aside }, task);
  });
  if (existsSync(aside)) task.say(`Delete ${aside} once you are sure that you do not need it.`);
  const { uid, gid } = await stat(config.dataDir);
  if (process.getuid && process.getuid() !== uid) {
    task.say(
      `The new files are yours, but the folder is user ${uid}'s. If the site runs as that user, ` +
        `first run: chown -R ${uid}:${gid} ${config.dataDir}`,
    );
  }
}
