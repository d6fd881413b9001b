import { createInterface } from 'node:readline/promises';
import {
  describeFiles,
  getCleanUpState,
  purgeTrash,
  releaseTrash,
} from '../../api/clean-up/index.ts';
import { isCleanUpPaused } from '../../api/platform/clean-up-pause.ts';
import { StartError } from '../../api/platform/config.ts';
import { describeBytes } from '../../api/platform/units.ts';
import type { Backend } from '../backend.ts';
import { showProgress } from '../progress.ts';

async function requireYes(files: string) {
  if (!process.stdin.isTTY) {
    throw new StartError(`This would delete ${files} for good. Add --yes to go ahead.`);
  }
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject.
  const answer = await terminal.question(`Delete ${files} for good? [y/N] `).catch(() => '');
  if (!/^y(es)?$/i.test(answer.trim())) throw new StartError('Nothing was deleted.');
}

/** Deletes what an operator has let go. */
export async function purgeNow({ platform, inventory }: Backend) {
  const { deleting } = await getCleanUpState(platform.db);
  if (deleting.file_count === 0) return;
  if (!(await isCleanUpPaused(platform.db))) {
    using progress = showProgress('Deleting', deleting.size_bytes, describeBytes);
    await purgeTrash(platform, inventory, { onDeleted: (bytes) => progress.advance(bytes) });
  }
  const after = await getCleanUpState(platform.db);
  console.log(
    after.is_paused && after.deleting.file_count > 0
      ? `A backup is running. The site deletes ${describeFiles(after.deleting)} once it has ended.`
      : `Deleted ${describeFiles(deleting)}.`,
  );
}

export async function emptyNow(backend: Backend, { yes }: { yes?: true }) {
  const { db } = backend.platform;
  const { trash, deleting } = await getCleanUpState(db);
  if (trash.file_count + deleting.file_count === 0) return console.log('The trash is empty.');
  // What is removed while the question waits has not been agreed to.
  const askedAt = Date.now();
  if (!yes && trash.file_count > 0) await requireYes(describeFiles(trash));
  await releaseTrash(db, askedAt);
  await purgeNow(backend);
}
