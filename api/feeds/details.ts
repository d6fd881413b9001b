// What a feed says of its show, beyond the program's own fields.
import type { Person } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';

export interface FeedDetails {
  categories: { name: string; subcategory: string | null }[];
  owner_email: string | null;
  publishes_email: boolean;
  locked: boolean;
  blocked: boolean;
  complete: boolean;
  show_type: 'episodic' | 'serial';
  copyright: string | null;
  txt: { purpose: string | null; text: string }[];
  funding: { url: string; label: string }[];
  persons: Person[];
}

const DEFAULTS: FeedDetails = {
  categories: [],
  owner_email: null,
  publishes_email: false,
  locked: false,
  blocked: false,
  complete: false,
  show_type: 'episodic',
  copyright: null,
  txt: [],
  funding: [],
  persons: [],
};

export async function loadFeedDetails(db: Database, programId: string): Promise<FeedDetails> {
  const row = await db
    .selectFrom('feed_details')
    .select('details')
    .where('program_id', '=', programId)
    .executeTakeFirst();
  return { ...DEFAULTS, ...(JSON.parse(row?.details ?? '{}') as Partial<FeedDetails>) };
}

/** Call it inside `changeContent`, and touch the program. */
export async function changeFeedDetails(
  trx: Database,
  programId: string,
  changes: Partial<FeedDetails>,
) {
  const details = JSON.stringify({ ...(await loadFeedDetails(trx, programId)), ...changes });
  await trx
    .insertInto('feed_details')
    .values({ program_id: programId, details })
    .onConflict((conflict) => conflict.column('program_id').doUpdateSet({ details }))
    .execute();
}
