// A member who cannot sign in reads no notification, so these go by mail.
import type { UserRow } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { sendMail } from '../site/index.ts';

const STANDINGS = {
  suspended: {
    subject: 'Your account was suspended',
    effect: 'You cannot sign in, and your programs, posts and comments are hidden but not deleted.',
  },
  restored: {
    subject: 'Your account was restored',
    effect: 'You can sign in again, and all that was hidden is back.',
  },
  deleted: {
    subject: 'Your account was deleted',
    effect: 'Your programs, posts and comments went with it.',
  },
};

type Standing = keyof typeof STANDINGS;

export const sendStanding: Job<{ to: string; standing: Standing; reason?: string | null }> = {
  kind: 'admin.send-standing',
  async run(platform, { to, standing, reason }) {
    const { subject, effect } = STANDINGS[standing];
    const link = `${platform.config.siteUrl}/`;

    await sendMail(platform, (siteName) => ({
      to,
      subject,
      link,
      paragraphs: [
        `An admin of ${siteName} has ${standing} your account. ${effect}`,
        ...(reason ? [`The reason: ${reason}`] : []),
        link,
      ],
    }));
  },
};

/** An address that was never confirmed may be a stranger's, and is told nothing. */
export async function tellMember(
  trx: Database,
  user: UserRow,
  standing: Standing,
  reason?: string | null,
) {
  if (user.email_verified) await enqueue(trx, sendStanding, { to: user.email, standing, reason });
}
