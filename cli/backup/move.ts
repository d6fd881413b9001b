import { StartError, type Config } from '../../api/platform/config.ts';
import { checkDatabase } from '../../api/platform/database/open.ts';
import { ifMissing } from '../../api/platform/storage/missing.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { asideFolder } from './aside.ts';
import { loadRows } from './database/load.ts';
import { withSnapshot } from './database/snapshot.ts';
import { placeFiles, type Arrival } from './place-files.ts';
import { requireRoom } from './room.ts';
import { bytesToCopy, listFiles } from './save-files.ts';
import { openMedia, requireSite, requireStopped, withDatabase, type FileArea } from './site.ts';
import { examineTarget, replaceDatabase } from './target.ts';
import { newStamp, type Task } from './task.ts';

async function* filesOf(from: FileArea, to: FileArea, task: Task): AsyncGenerator<Arrival> {
  for await (const { file } of listFiles([from], task)) {
    yield { to, key: file.key, bytes: file.sizeBytes, open: () => from.storage.read(file.key) };
  }
}

/** Clean-up would take another site's files for orphans. Those of an earlier try are welcome. */
async function requireNoOthers(from: FileArea, to: FileArea) {
  for await (const { file } of listFiles([to])) {
    if (await from.storage.stat(file.key).catch(ifMissing(undefined))) continue;
    throw new StartError(
      `${to.folder ?? 'The new bucket'} holds files that this site does not have, such as ` +
        `${file.key}. Choose an empty one, or add --force to let clean-up remove them in time.`,
    );
  }
}

const placeOfMedia = ({ s3 }: Config) =>
  s3 ? `${s3.endpoint}/${s3.bucket}/${s3.prefix}` : 'folder';

/** With the source open, the same database under another address is refused as being in use. */
const examineOther = (from: Config, to: Config, { log }: Task) =>
  withDatabase(from, log, async (db) => {
    await checkDatabase(db, from);
    return examineTarget(to, log);
  });

/** Copies the database, the media or both to where the second settings say. It changes no source. */
export async function moveSite(from: Config, to: Config, force: boolean, task: Task) {
  const movesRows = from.databaseUrl !== to.databaseUrl;
  const [oldPlace, newPlace] = [placeOfMedia(from), placeOfMedia(to)];
  const movesFiles = oldPlace !== newPlace;
  if (movesFiles && (oldPlace.startsWith(newPlace) || newPlace.startsWith(oldPlace))) {
    throw new StartError('The new S3_URL and the old one must not lie one inside the other.');
  }
  if (!movesRows && !movesFiles) {
    throw new StartError(
      'The site has these settings already. Run the move with its old ones, and give it the new.',
    );
  }
  await requireStopped(from, task.log);
  const { databaseBytes } = await requireSite(from, task.log);

  const target = movesRows ? await examineOther(from, to, task) : undefined;
  if (target?.holds === 'data' && !force) {
    throw new StartError(
      'The new database already holds data, so nothing was changed. Choose an empty one, or add ' +
        '--force, which sets aside what it replaces.',
    );
  }
  const [source, media] = [await openMedia(from), await openMedia(to)];
  if (movesFiles && !force) await requireNoOthers(source, media);
  const totalBytes = movesFiles ? await bytesToCopy([source]) : 0;
  const diskBytes =
    (movesRows && !to.databaseUrl ? 2 * databaseBytes : 0) +
    (movesFiles && media.folder ? totalBytes - (await bytesToCopy([media])) : 0);
  if (diskBytes > 0) await requireRoom(to, to.dataDir, diskBytes);

  const mark = { command: 'move', stamp: target?.interrupted?.stamp ?? newStamp() } as const;
  async function moveFiles() {
    if (!movesFiles) return;
    const aside = asideFolder(to, mark.stamp);
    const count = await placeFiles(filesOf(source, media, task), { totalBytes, aside }, task);
    task.say(
      `Copied and verified ${count.toLocaleString('en')} files, ${describeBytes(totalBytes)}.`,
    );
  }
  async function finish() {
    await moveFiles();
    // What a site wrote that was started meanwhile would be missing from the copy.
    await requireStopped(from, task.log);
  }

  if (!target) return finish();
  await replaceDatabase(to, task, { ...target, mark }, async (db) => {
    const count = await withSnapshot(from, task.log, (rows) => loadRows(db, rows, task));
    task.say(`Copied and verified ${count.toLocaleString('en')} rows.`);
    await finish();
  });
}
