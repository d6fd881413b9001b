import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import { changeContent } from '../site/index.ts';
import { requireEditableEpisode } from './queries.ts';

export type EditedEpisode = Awaited<ReturnType<typeof requireEditableEpisode>>;

/** Changes an episode as its team may. An admin's change goes in the audit log, as `what`. */
export const editEpisode = (
  db: Database,
  viewer: Viewer,
  { id, what }: { id: string; what?: string },
  change: (trx: Database, episode: EditedEpisode) => Promise<void>,
) =>
  changeContent(db, async (trx) => {
    const episode = await requireEditableEpisode(trx, viewer, id);
    await change(trx, episode);
    if (episode.team_role) return;
    await recordAction(trx, viewer, {
      kind: 'episode.edit',
      target: { id, title: episode.title },
      memberId: episode.author_id,
      detail: what,
    });
  });
