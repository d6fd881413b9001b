// What an admin has deleted leaves nothing for a notification to point to, so this goes by mail.
import type { Database } from '../platform/database/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { loadSite } from '../site/index.ts';
import type { ActionKind } from './kinds.ts';

const REMOVED: Partial<Record<ActionKind, string>> = {
  'comment.delete': 'comment',
  'post.delete': 'post',
  'episode.delete': 'episode',
};

export const sendRemoval: Job<{ authorId: string; noun: string; title?: string }> = {
  kind: 'audit.send-removal',
  async run({ db, config, mailer }, { authorId, noun, title }) {
    // An address that was never confirmed may be a stranger's.
    const author = await db
      .selectFrom('users')
      .select('email')
      .where((eb) => eb.and({ id: authorId, email_verified: 1 }))
      .executeTakeFirst();
    if (!author) return;
    const site = await loadSite(db);
    const link = `${config.siteUrl}/`;
    const what = title ? `your ${noun} “${title}”` : `one of your ${noun}s`;
    await mailer.send({
      senderName: site.name,
      to: author.email,
      subject: `Your ${noun} was removed`,
      link,
      text: `An admin of ${site.name} has removed ${what}.\n\n${link}`,
    });
  },
};

/** Does nothing for an act that removed none of their work. */
export async function tellAuthor(
  trx: Database,
  authorId: string,
  kind: ActionKind,
  title?: string,
) {
  const noun = REMOVED[kind];
  if (noun) await enqueue(trx, sendRemoval, { authorId, noun, title });
}
