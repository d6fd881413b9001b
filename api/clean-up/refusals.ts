// An empty, wrong or old database makes good files look unused, so many are never taken on trust.
import type { Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import type { Platform } from '../platform/index.ts';
import { describeBytes } from '../platform/units.ts';

export type Refusal = Omit<Selectable<Tables['clean_up_refusals']>, 'created_at'>;

/** Only a crash leaves an orphan, so a few are many. Members do delete whole programs. */
export function isMassDeletion({ step, file_count: going, used_count: staying }: Refusal) {
  if (going === 0) return false;
  return step === 'sweep'
    ? going >= staying || going > 100 || (going > 5 && going > staying / 10)
    : staying === 0 || (going > 20 && going > staying);
}

export const countFiles = (count: number) =>
  `${count.toLocaleString('en')} ${count === 1 ? 'file' : 'files'}`;

export const describeFiles = (amount: { file_count: number; size_bytes: number }) =>
  `${countFiles(amount.file_count)} (${describeBytes(amount.size_bytes)})`;

export function explainRefusal({ step, used_count, ...amount }: Refusal) {
  const files = describeFiles(amount);
  const refused =
    step === 'sweep'
      ? `trash ${files} that the database does not know`
      : `delete ${files} from the trash for good`;
  return (
    `Clean-up refused to ${refused}, which would leave ${countFiles(used_count)} in use. ` +
    'If the database is empty, old or another site’s, put the right one back.'
  );
}

export const HOW_TO_CONFIRM = 'If the files should go, run "skywave trash sweep --confirm".';

export const listRefusals = (db: Database) =>
  db.selectFrom('clean_up_refusals').selectAll().orderBy('step', 'desc').execute();

export async function withdrawRefusal(db: Database, step: Refusal['step']) {
  await db.deleteFrom('clean_up_refusals').where('step', '=', step).execute();
}

/** The log hears of it when it is new, or its number has changed. */
export async function refuse({ db, log }: Platform, refusal: Refusal) {
  const isKnown = (await listRefusals(db)).some(
    ({ step, file_count }) => step === refusal.step && file_count === refusal.file_count,
  );
  await db
    .insertInto('clean_up_refusals')
    .values({ ...refusal, created_at: Date.now() })
    .onConflict((conflict) => conflict.column('step').doUpdateSet(refusal))
    .execute();
  if (!isKnown) log.error(refusal, `${explainRefusal(refusal)} ${HOW_TO_CONFIRM}`);
}
