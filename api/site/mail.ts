import type { Platform } from '../platform/index.ts';
import { loadSite } from './site.ts';

interface Letter {
  to: string;
  subject: string;
  /** What it is about, which the outbox also puts in the log. */
  link: string;
  paragraphs: string[];
}

/** Sends a mail in the site's name. Call it in a job, so that no request waits for the server. */
export async function sendMail({ db, mailer }: Platform, write: (siteName: string) => Letter) {
  const { name } = await loadSite(db);
  const { paragraphs, ...letter } = write(name);
  await mailer.send({ ...letter, senderName: name, text: paragraphs.join('\n\n') });
}
