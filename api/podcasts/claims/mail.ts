import type { Job } from '../../platform/jobs/job.ts';
import { hashToken, newToken } from '../../platform/secrets.ts';
import { sendMail } from '../../site/index.ts';

/** The job makes the token itself, so that the queue never holds one in the clear. */
export const sendClaimLink: Job<{ claimId: string }> = {
  kind: 'podcasts.send-claim-link',
  async run(platform, { claimId }) {
    const { db, config } = platform;
    const token = newToken();
    const claim = await db
      .updateTable('podcast_claims')
      .set({ token_hash: hashToken(token) })
      .where('id', '=', claimId)
      .returning(['owner_email', 'feed_url', 'user_id'])
      .executeTakeFirst();
    const to = claim?.owner_email;
    if (!to) return;

    const { handle } = await db
      .selectFrom('users')
      .select('handle')
      .where('id', '=', claim.user_id)
      .executeTakeFirstOrThrow();
    const link = `${config.siteUrl}/verify-podcast/${token}`;
    // No free text goes in: a stranger may have written the feed, and named anyone's address in it.
    await sendMail(platform, (siteName) => ({
      to,
      subject: `Confirm who manages your podcast on ${siteName}`,
      link,
      paragraphs: [
        `The member @${handle} asks to manage a podcast on ${siteName}. Its feed, at ${new URL(claim.feed_url).host}, names this address as its owner's.`,
        'If that is you, or someone you trust with the show, open this link and confirm:',
        link,
        'It works for 7 days. If you know nothing of this, ignore this message, and nothing changes.',
      ],
    }));
  },
};
