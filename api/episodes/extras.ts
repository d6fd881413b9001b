// Who may change an episode's chapters and transcript, and what follows from a change.
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { requireEditableEpisode } from './queries.ts';

export async function requireOwnExtras(db: Database, viewer: Viewer, id: string) {
  const episode = await requireEditableEpisode(db, viewer, id);
  const { kind, language } = await db
    .selectFrom('programs')
    .select(['kind', 'language'])
    .where('id', '=', episode.program_id)
    .executeTakeFirstOrThrow();
  if (kind === 'podcast') {
    throw new Problem(
      409,
      "This episode's chapters and transcript come from its feed. Move the program here to change them.",
    );
  }
  return { ...episode, language };
}

export const changeExtras = (
  db: Database,
  viewer: Viewer,
  id: string,
  change: (trx: Database, episode: Awaited<ReturnType<typeof requireOwnExtras>>) => Promise<void>,
) =>
  changeContent(db, async (trx) => {
    const episode = await requireOwnExtras(trx, viewer, id);
    // First, so that on PostgreSQL two changes to one episode take turns.
    await trx
      .updateTable('episodes')
      .set({ updated_at: Date.now() })
      .where('id', '=', id)
      .execute();
    await change(trx, episode);
    await touchProgram(trx, episode.program_id);
  });
