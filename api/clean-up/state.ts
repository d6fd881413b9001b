import { z } from '@hono/zod-openapi';
import { isCleanUpPaused } from '../platform/clean-up-pause.ts';
import type { Database } from '../platform/database/index.ts';
import { isoTime } from '../platform/units.ts';
import { explainRefusal, listRefusals } from './refusals.ts';

const amountSchema = z.object({ file_count: z.int(), size_bytes: z.int() });

export const cleanUpStateSchema = z
  .object({
    trash: amountSchema,
    deleting: amountSchema.describe('What has left the trash, and is about to be deleted.'),
    is_paused: z.boolean().describe('While a backup runs, no file is deleted.'),
    refusals: z.array(
      amountSchema.extend({
        step: z.enum(['sweep', 'purge']),
        used_count: z.int(),
        explanation: z.string(),
      }),
    ),
    swept_at: z.iso.datetime().nullable(),
    missing_count: z.int().describe('Files in use that storage lacked at the last sweep.'),
    missing_keys: z.array(z.string()).describe('The first 20 of them.'),
  })
  .openapi('CleanUpState');

export type CleanUpState = z.infer<typeof cleanUpStateSchema>;

const entries = (db: Database, place: 'trash' | 'deleting') =>
  db
    .selectFrom('trash')
    .where('size_bytes', '>', 0)
    .where((eb) => {
      const isGoing = eb('is_confirmed', '=', 1).and('purge_at', '<=', Date.now());
      return place === 'deleting' ? isGoing : eb.not(isGoing);
    });

export async function measureTrash(db: Database, place: 'trash' | 'deleting' = 'trash') {
  const { file_count, size_bytes } = await entries(db, place)
    .select(({ fn }) => [
      fn.countAll<number>().as('file_count'),
      fn.sum<number | null>('size_bytes').as('size_bytes'),
    ])
    .executeTakeFirstOrThrow();
  return { file_count, size_bytes: size_bytes ?? 0 };
}

/** Newest first. Each word must be in the title, the kind or the key. */
export function listTrash(db: Database, words: string[], limit: number) {
  let found = entries(db, 'trash');
  for (const word of words) {
    found = found.where((eb) =>
      eb.or(
        (['title', 'kind', 'key'] as const).map((column) => {
          const text = eb.fn<string>('lower', [column]);
          return eb(eb.fn('replace', [text, eb.val(word.toLowerCase()), eb.val('')]), '!=', text);
        }),
      ),
    );
  }
  return found.selectAll().orderBy('trashed_at', 'desc').orderBy('key').limit(limit).execute();
}

export async function getCleanUpState(db: Database): Promise<CleanUpState> {
  const sweep = await db.selectFrom('last_sweep').selectAll().executeTakeFirst();
  return {
    trash: await measureTrash(db),
    deleting: await measureTrash(db, 'deleting'),
    is_paused: await isCleanUpPaused(db),
    refusals: (await listRefusals(db)).map((refusal) => ({
      step: refusal.step,
      file_count: refusal.file_count,
      size_bytes: refusal.size_bytes,
      used_count: refusal.used_count,
      explanation: explainRefusal(refusal),
    })),
    swept_at: sweep ? isoTime(sweep.swept_at) : null,
    missing_count: sweep?.missing_count ?? 0,
    missing_keys: sweep ? (JSON.parse(sweep.missing_keys) as string[]) : [],
  };
}
