import { sql } from 'kysely';
import { requirePublicUser } from '../accounts/index.ts';
import { getEpisode, requireEpisode } from '../episodes/index.ts';
import { notifyOfReport } from '../notifications/index.ts';
import { notFound } from '../platform/http/problem.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';
import { getPost } from '../posts/index.ts';
import { getProgram } from '../programs/index.ts';
import { findComment } from './comments/comments.ts';
import { newReportSchema, reportSchema, type NewReport } from './schemas.ts';

const EXCERPT_LENGTH = 2000;
/** As long as the audit log keeps the decision. */
const CLOSED_KEPT_MS = 730 * DAY_MS;

interface Reported {
  id: string;
  path: string;
  text: string[];
}

type Describe = (platform: Platform, viewer: Viewer, id: string) => Promise<Reported>;

/** Each refuses what the viewer may not see. */
const DESCRIBE: Record<NewReport['target_type'], Describe> = {
  async episode(platform, viewer, id) {
    const { title, summary } = await getEpisode(platform, viewer, id);
    return { id, path: `/episodes/${id}`, text: [title, summary] };
  },
  async program(platform, viewer, id) {
    const { title, description } = await getProgram(platform, viewer, id);
    return { id, path: `/programs/${id}`, text: [title, description] };
  },
  async user({ db }, _, idOrHandle) {
    const { id, name, handle, bio } = await requirePublicUser(db, idOrHandle);
    return { id, path: `/users/${id}`, text: [`${name} (@${handle})`, bio] };
  },
  async post(platform, viewer, id) {
    const { title, body } = await getPost(platform, viewer, id);
    return { id, path: `/posts/${id}`, text: [title, body] };
  },
  async comment({ db }, viewer, id) {
    const comment = await findComment(db, id);
    if (!comment?.author_id) throw notFound('comment');
    await requireEpisode(db, viewer, comment.episode_id);
    const { handle } = await requirePublicUser(db, comment.author_id);
    const path = `/episodes/${comment.episode_id}/comments?thread=${comment.parent_id ?? id}#comment-${id}`;
    return { id, path, text: [`@${handle}`, comment.body] };
  },
};

/** One that was closed comes back under a new id, which makes it news to the admins again. */
const REPLACING_ID = sql<string>`case when reports.closed_at is null then reports.id else excluded.id end`;

/** A member's second report of one thing replaces their first. */
async function report(platform: Platform, viewer: Viewer, fields: NewReport) {
  const { target_type, reason, note = '' } = fields;
  const { id, path, text } = await DESCRIBE[target_type](platform, viewer, fields.target_id);
  const excerpt = text.join('\n').trim().slice(0, EXCERPT_LENGTH).toWellFormed();
  const content = {
    target_path: path,
    excerpt,
    reason,
    note,
    created_at: Date.now(),
    closed_at: null,
  };
  await platform.db.transaction().execute(async (trx) => {
    const saved = await trx
      .insertInto('reports')
      .values({ ...content, id: newId(), reporter_id: viewer.id, target_type, target_id: id })
      .onConflict((conflict) =>
        conflict
          .columns(['reporter_id', 'target_type', 'target_id'])
          .doUpdateSet({ ...content, id: REPLACING_ID }),
      )
      .returning('id')
      .executeTakeFirstOrThrow();
    await notifyOfReport(trx, viewer.id, saved.id);
  });
  return { target_path: path };
}

export const reportRoutes = [
  route({
    method: 'post',
    path: '/reports',
    summary: 'Report something to the admins',
    access: 'member',
    rateLimit: { name: 'report', hits: 20, windowMs: HOUR_MS },
    body: newReportSchema,
    status: 201,
    response: reportSchema.pick({ target_path: true }),
    handle: ({ platform, viewer, body }) => report(platform, viewer, body),
  }),
];

export const sweepReports = recurringJob('community.sweep', DAY_MS, async ({ db }) => {
  await db
    .deleteFrom('reports')
    .where('closed_at', '<', Date.now() - CLOSED_KEPT_MS)
    .execute();
});
