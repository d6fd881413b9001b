import { recordAction } from '../audit/index.ts';
import { keepPicture, savePicture, sweepMedia } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { ReceivedFile } from '../platform/http/body.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { renderMarkdown } from '../platform/markdown.ts';
import { changeContent } from '../site/index.ts';
import { getPost, permissionsOf, requirePost } from './queries.ts';
import type { NewPost, PostChanges } from './schemas.ts';

const REFUSALS = {
  edit: 'Only its author can edit a post.',
  delete: 'Only its author and the admins can delete a post.',
};

async function requirePermitted(
  db: Database,
  viewer: Viewer,
  id: string,
  action: keyof typeof REFUSALS,
) {
  const post = await requirePost(db, id);
  if (!permissionsOf(viewer, post)[action]) throw new Problem(403, REFUSALS[action]);
  return post;
}

function renderBody(body: string) {
  const { html, summary } = renderMarkdown(body);
  return { body, body_html: html, summary };
}

export async function createPost(
  platform: Platform,
  viewer: Viewer,
  { title, body, picture_alt }: NewPost,
  picture?: ReceivedFile,
) {
  const pictureId = picture && (await savePicture(platform, 'picture', picture));
  const id = newId();
  const content = {
    title,
    ...renderBody(body),
    ...(pictureId && { picture_id: pictureId, picture_alt }),
  };

  await changeContent(platform.db, async (trx) => {
    const now = Date.now();
    await trx
      .insertInto('posts')
      .values({ id, author_id: viewer.id, ...content, created_at: now, updated_at: now })
      .execute();
    if (pictureId) await keepPicture(trx, pictureId);
  });
  return getPost(platform, viewer, id);
}

export async function updatePost(
  platform: Platform,
  viewer: Viewer,
  id: string,
  changes: PostChanges,
  picture?: ReceivedFile,
) {
  await requirePermitted(platform.db, viewer, id, 'edit');
  const pictureId = picture && (await savePicture(platform, 'picture', picture));
  const rendered = changes.body === undefined ? undefined : renderBody(changes.body);

  await changeContent(platform.db, async (trx) => {
    const post = await requirePost(trx, id);
    const picture_id = pictureId ?? (changes.remove_picture ? null : post.picture_id);
    // A description goes with its picture.
    const keptAlt = picture_id === post.picture_id ? post.picture_alt : '';
    const next = {
      title: changes.title ?? post.title,
      ...rendered,
      picture_id,
      picture_alt: picture_id ? (changes.picture_alt ?? keptAlt) : '',
    };
    // Saving without a change does not mark the post as edited.
    const fields = Object.keys(next) as (keyof typeof next)[];
    if (fields.every((field) => next[field] === post[field])) return;

    await trx
      .updateTable('posts')
      .set({ ...next, updated_at: Math.max(Date.now(), post.created_at + 1) })
      .where('id', '=', id)
      .execute();
    if (pictureId) await keepPicture(trx, pictureId);
    if (post.picture_id && post.picture_id !== picture_id) await enqueue(trx, sweepMedia, null);
  });
  return getPost(platform, viewer, id);
}

export const deletePost = (db: Database, viewer: Viewer, id: string, reason?: string | null) =>
  changeContent(db, async (trx) => {
    // An admin can also delete a post that is hidden because its author is suspended.
    const stored = trx.selectFrom('posts').selectAll().where('id', '=', id);
    const forAdmin = viewer.role === 'admin' ? await stored.executeTakeFirst() : undefined;
    const post = forAdmin ?? (await requirePermitted(trx, viewer, id, 'delete'));
    await trx.deleteFrom('posts').where('id', '=', id).execute();
    if (post.author_id !== viewer.id) {
      const target = { id, title: post.title };
      await recordAction(trx, viewer, {
        kind: 'post.delete',
        target,
        memberId: post.author_id,
        detail: reason,
      });
    }
    if (post.picture_id) await enqueue(trx, sweepMedia, null);
  });
