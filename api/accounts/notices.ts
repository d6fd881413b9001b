// Mail that tells a member of a change to their account, in case it was not theirs.
import type { Job } from '../platform/jobs/job.ts';
import { sendMail } from '../site/index.ts';

// None quotes what was typed: an address that was never confirmed may be a stranger's.
const NOTICES = {
  'password-changed': {
    subject: 'Your password was changed',
    news: 'has a new password, and was signed out everywhere else',
    remedy: 'choose another password now:',
    path: '/forgot-password',
  },
  'address-requested': {
    subject: 'Your address is about to change',
    news: 'is to get another e-mail address, once that one is confirmed',
    remedy: 'choose a new password now, which cancels the change:',
    path: '/forgot-password',
  },
  'address-changed': {
    subject: 'Your address was changed',
    news: 'has another e-mail address now, and no more mail will come to this one',
    remedy: "tell the site's admin:",
    path: '/',
  },
  deleted: {
    subject: 'Your account was deleted',
    news: 'has been deleted',
    remedy: "tell the site's admin:",
    path: '/',
  },
};

export const sendNotice: Job<{ to: string; notice: keyof typeof NOTICES }> = {
  kind: 'accounts.send-notice',
  async run(platform, { to, notice }) {
    const { subject, news, remedy, path } = NOTICES[notice];
    const link = platform.config.siteUrl + path;
    await sendMail(platform, (siteName) => ({
      to,
      subject,
      link,
      paragraphs: [`Your account on ${siteName} ${news}.`, `If this was not you, ${remedy}`, link],
    }));
  },
};
