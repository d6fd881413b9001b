// What an admin has deleted leaves nothing for a notification to point to, so this goes by mail.
import type { Database } from '../platform/database/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { quote } from '../platform/quote.ts';
import { sendMail } from '../site/index.ts';
import type { ActionKind } from './kinds.ts';

const REMOVED: Partial<Record<ActionKind, string>> = {
  'comment.delete': 'comment',
  'post.delete': 'post',
  'episode.delete': 'episode',
  'program.delete': 'program',
};

interface Removal {
  authorId: string;
  /** For a comment, its episode's. */
  title: string;
  reason: string;
}

export const sendRemoval: Job<Removal & { noun: string }> = {
  kind: 'audit.send-removal',
  async run(platform, { authorId, noun, title, reason }) {
    // An address that was never confirmed may be a stranger's.
    const author = await platform.db
      .selectFrom('users')
      .select('email')
      .where((eb) => eb.and({ id: authorId, email_verified: 1 }))
      .executeTakeFirst();
    if (!author) return;

    const link = `${platform.config.siteUrl}/guides/agreement`;
    const what = noun === 'comment' ? 'comment on' : noun;
    await sendMail(platform, (siteName) => ({
      to: author.email,
      subject: `Your ${noun} was removed`,
      link,
      paragraphs: [
        `An admin of ${siteName} has removed your ${what} ${quote(title)}.`,
        ...(reason ? [`The reason: ${reason}`] : []),
        `The house rules: ${link}`,
      ],
    }));
  },
};

/** Does nothing for an act that removed none of their work. */
export async function tellAuthor(trx: Database, kind: ActionKind, removal: Removal) {
  const noun = REMOVED[kind];
  if (noun) await enqueue(trx, sendRemoval, { ...removal, noun });
}
