// Who may change an episode's chapters and transcript, and what follows from a change.
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import { touchProgram } from '../programs/index.ts';
import { editEpisode, type EditedEpisode } from './editing.ts';

/** Gives the program's language. */
export async function requireOwnExtras(db: Database, { program_id }: EditedEpisode) {
  const { kind, language } = await db
    .selectFrom('programs')
    .select(['kind', 'language'])
    .where('id', '=', program_id)
    .executeTakeFirstOrThrow();
  if (kind === 'podcast') {
    throw new Problem(
      409,
      "This episode's chapters and transcript come from its feed. Move the program here to change them.",
    );
  }
  return language;
}

export const changeExtras: typeof editEpisode = (db, viewer, edit, change) =>
  editEpisode(db, viewer, edit, async (trx, episode) => {
    await requireOwnExtras(trx, episode);
    await change(trx, episode);
    await trx
      .updateTable('episodes')
      .set({ updated_at: Date.now() })
      .where('id', '=', edit.id)
      .execute();
    await touchProgram(trx, episode.program_id);
  });
