import {
  confirmPurge,
  countFiles,
  getCleanUpState,
  HOW_TO_CONFIRM,
  sweepStorage,
} from '../../api/clean-up/index.ts';
import { countKeys } from '../../api/platform/inventory.ts';
import type { Backend } from '../backend.ts';
import { showProgress } from '../progress.ts';
import { purgeNow } from './empty.ts';

async function sweep({ platform, inventory }: Backend, isConfirmed: boolean) {
  using progress = showProgress('Checking files', await countKeys(platform.db, inventory, 'used'));
  return await sweepStorage(platform, inventory, {
    isConfirmed,
    onChecked: (count) => progress.advance(count),
  });
}

/** `--confirm` answers only a refusal that has been made, so nobody agrees to numbers unseen. */
export async function sweepNow(backend: Backend, { confirm }: { confirm?: true }) {
  const { db } = backend.platform;
  const confirmed = confirm ? (await getCleanUpState(db)).refusals.map(({ step }) => step) : [];
  const { usedCount, trashedCount, missing } = await sweep(backend, confirmed.includes('sweep'));
  console.log(`${countFiles(usedCount)} in use, ${countFiles(trashedCount)} moved to the trash.`);
  if (confirmed.includes('purge')) {
    await confirmPurge(db);
    await purgeNow(backend);
  }

  const { refusals } = await getCleanUpState(db);
  for (const { explanation } of refusals) console.log(`${explanation} ${HOW_TO_CONFIRM}`);
  if (missing.count > 0) {
    const more = missing.count - missing.keys.length;
    console.log(`Storage lacks ${countFiles(missing.count)} in use. Restore from a backup:`);
    for (const key of missing.keys) console.log(`  ${key}`);
    if (more > 0) console.log(`  and ${more.toLocaleString('en')} more`);
  }
  if (refusals.length > 0 || missing.count > 0) process.exitCode = 1;
}
