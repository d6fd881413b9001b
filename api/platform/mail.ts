import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SendMailOptions } from 'nodemailer';
import { codeOf } from './cause.ts';
import type { Config } from './config.ts';
import { newId } from './ids.ts';
import type { Log } from './log.ts';
import { Outage } from './outage.ts';
import { MINUTE_MS, SECOND_MS } from './units.ts';

/** A server may check a message for a while before it says yes, and giving up then sends it twice. */
const TIMEOUTS = {
  connectionTimeout: 15 * SECOND_MS,
  greetingTimeout: 15 * SECOND_MS,
  socketTimeout: 5 * MINUTE_MS,
};

const CONNECTION_FAULTS = ['ECONNECTION', 'ESOCKET', 'ETIMEDOUT', 'EDNS'];
const CLOSING_DOWN = 421;

/** An outage is waited out without end, so it must be certain that the message did not arrive. */
async function sendBySmtp(url: string, message: SendMailOptions) {
  let hasBegun = false;
  const isAway = (error: Error & { responseCode?: number }) =>
    error.responseCode
      ? error.responseCode === CLOSING_DOWN
      : !hasBegun && CONNECTION_FAULTS.includes(codeOf(error));

  const { createTransport } = await import('nodemailer');
  const smtp = createTransport({ url, ...TIMEOUTS });
  smtp.use('stream', (mail, done) => {
    mail.message.processFunc((content) => {
      hasBegun = true;
      return content;
    });
    done();
  });
  await smtp.sendMail(message).catch((error: unknown) => {
    if (!(error instanceof Error && isAway(error))) throw error;
    throw new Outage('The mail server cannot be reached. Try again shortly.', error);
  });
}

interface Mail {
  senderName: string;
  to: string;
  subject: string;
  text: string;
  /** The link that the mail is about, which the outbox also puts in the log. */
  link: string;
}

export interface Mailer {
  delivery: 'smtp' | 'outbox';
  send(mail: Mail): Promise<void>;
}

export function createMailer({ smtpUrl, mailFrom, dataDir }: Config, log: Log): Mailer {
  const message = ({ senderName, to, subject, text }: Mail) => ({
    from: { name: senderName, address: mailFrom },
    to: { name: '', address: to },
    subject,
    text,
  });

  if (smtpUrl) return { delivery: 'smtp', send: (mail) => sendBySmtp(smtpUrl, message(mail)) };

  const outbox = join(dataDir, 'outbox');
  return {
    delivery: 'outbox',
    async send(mail) {
      const name = join(outbox, newId());
      const { createTransport } = await import('nodemailer');
      const composer = createTransport({ streamTransport: true, buffer: true, newline: 'windows' });
      const composed = await composer.sendMail(message(mail));
      await mkdir(outbox, { recursive: true });
      // Renamed into place, so that whatever watches the folder never reads half a message.
      try {
        await writeFile(`${name}.part`, composed.message, { mode: 0o600 });
        await rename(`${name}.part`, `${name}.eml`);
      } finally {
        await rm(`${name}.part`, { force: true });
      }
      // Where a link leads on to may hold another token, such as an invitation's.
      const link = mail.link.replace(/&next=.*/, '');
      log.warn(
        { file: `${name}.eml` },
        `SMTP_URL is not set, so "${mail.subject}" was not sent to ${mail.to}. Its link: ${link}`,
      );
    },
  };
}
