import { usersById } from '../../accounts/index.ts';
import { recordAction } from '../../audit/index.ts';
import { requireEpisode } from '../../episodes/index.ts';
import { notify } from '../../notifications/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { invalid, notFound, Problem } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { newId } from '../../platform/ids.ts';
import { permissionsOf } from '../../programs/index.ts';
import { changeActivity } from '../../site/index.ts';
import { requireUnblocked } from '../blocks.ts';
import { creatorsOf } from '../creators.ts';
import type { Comment, NewComment } from '../schemas.ts';
import { MAX_REPLIES, presentComment } from './queries.ts';
import { removeComments } from './removal.ts';

export const findComment = (db: Database, id: string) =>
  db.selectFrom('comments').selectAll().where('id', '=', id).executeTakeFirst();

/** The thread that a reply goes into, and who is answered by it. */
async function threadOf(trx: Database, episodeId: string, parentId: string) {
  const parent = await findComment(trx, parentId);
  if (parent?.episode_id !== episodeId) {
    throw invalid('parent_id', 'The comment that you are answering has been deleted.');
  }
  const id = parent.parent_id ?? parent.id;
  const { count } = await trx
    .selectFrom('comments')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('parent_id', '=', id)
    .executeTakeFirstOrThrow();
  if (count >= MAX_REPLIES) {
    throw new Problem(409, `This comment has ${MAX_REPLIES} replies, the limit. Start a new one.`);
  }
  const authors = [parent.author_id, (await findComment(trx, id))?.author_id];
  return { id, answered: [...new Set(authors)].filter((author) => typeof author === 'string') };
}

export const addComment = (db: Database, viewer: Viewer, fields: NewComment) =>
  changeActivity(db, async (trx): Promise<Comment> => {
    const { episode_id: episodeId, parent_id, body, at_seconds } = fields;
    const episode = await requireEpisode(trx, viewer, episodeId);
    if ((at_seconds ?? 0) > (episode.duration_seconds ?? Infinity)) {
      throw invalid('at_seconds', 'This moment is past the end of the episode.');
    }
    const creators = await creatorsOf(trx, episode);
    const thread = parent_id ? await threadOf(trx, episodeId, parent_id) : undefined;
    const answered = thread?.answered ?? [];
    await requireUnblocked(trx, viewer, [...creators, ...answered], 'comment here');

    const row = await trx
      .insertInto('comments')
      .values({
        id: newId(),
        episode_id: episodeId,
        program_id: episode.program_id,
        parent_id: thread?.id,
        author_id: viewer.id,
        body,
        at_seconds,
        created_at: Date.now(),
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await trx
      .updateTable('episodes')
      .set((eb) => ({ comment_count: eb('comment_count', '+', 1) }))
      .where('id', '=', episodeId)
      .execute();
    const about = { episodeId, commentId: row.id };
    const others = creators.filter((id) => !answered.includes(id));
    await notify(trx, viewer.id, answered, { kind: 'reply', ...about });
    await notify(trx, viewer.id, others, { kind: 'comment', ...about });
    return presentComment(row, (await usersById(trx, [viewer.id])).get(viewer.id), true);
  });

export const deleteComment = (db: Database, viewer: Viewer, id: string, reason?: string | null) =>
  changeActivity(db, async (trx) => {
    const comment = await findComment(trx, id);
    if (!comment?.author_id) throw notFound('comment');
    // An author can take their words back even from an episode that is no longer public.
    if (comment.author_id !== viewer.id) {
      const { team_role, title } = await requireEpisode(trx, viewer, comment.episode_id);
      if (!permissionsOf(viewer, team_role).publish) {
        throw new Problem(403, "Only its author and the program's team can delete a comment.");
      }
      if (!team_role) {
        await recordAction(trx, viewer, {
          kind: 'comment.delete',
          target: { title },
          memberId: comment.author_id,
          detail: reason,
        });
      }
    }
    await removeComments(trx, { id });
  });
