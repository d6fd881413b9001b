import { join } from 'node:path';
import { createTransport } from 'nodemailer';
import { causeOf, codeOf } from '../../api/platform/cause.ts';
import type { Config } from '../../api/platform/config.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import { fault, ok, warning, type Findings } from './finding.ts';

const PATIENCE_MS = String(8 * SECOND_MS);

function remedyFor(error: unknown) {
  if (/^E(NO)?AUTH$/.test(codeOf(error))) return 'Check the user and password in SMTP_URL.';
  if (/^E(ENVELOPE|MESSAGE)$/.test(codeOf(error))) {
    return "Check the recipient, and that this server's user may send as MAIL_FROM.";
  }
  if (/certificate/i.test(causeOf(error))) {
    return "Use the host name on the server's certificate, or name its issuer's file in NODE_EXTRA_CA_CERTS.";
  }
  return 'Check the host and port in SMTP_URL. Port 465 takes smtps://, and 587 or 25 take smtp://.';
}

async function* tryServer({ mailFrom, siteUrl }: Config, url: URL, mailTo?: string): Findings {
  for (const limit of ['connectionTimeout', 'greetingTimeout', 'socketTimeout', 'dnsTimeout']) {
    url.searchParams.set(limit, PATIENCE_MS);
  }
  const smtp = createTransport(url.href);
  await smtp.verify();
  yield ok(`${url.host} answers${url.username ? ', and accepts the login' : ''}.`);
  if (!mailTo) return;

  const text = `If you can read this, mail from ${siteUrl} arrives.`;
  await smtp.sendMail({ from: mailFrom, to: mailTo, subject: 'A test from Skywave', text });
  yield ok(`It took a test message from ${mailFrom} to ${mailTo}.`);
}

export async function* checkMail(config: Config, mailTo?: string): Findings {
  if (!config.smtpUrl) {
    yield (mailTo ? fault : warning)(
      `No mail is sent: it is saved in ${join(config.dataDir, 'outbox')}, and its links are logged.`,
      'Set SMTP_URL, such as smtps://user:password@mail.example.org.',
    );
    return;
  }
  if (config.mailFrom.endsWith('@localhost')) {
    yield warning(
      `Most servers refuse the sender ${config.mailFrom}.`,
      'Set MAIL_FROM or SITE_URL.',
    );
  }
  const url = new URL(config.smtpUrl);
  try {
    yield* tryServer(config, url, mailTo);
  } catch (error) {
    // OpenSSL's own text is a line of codes and source paths.
    const cause = /wrong version number/.test(causeOf(error))
      ? 'It does not speak TLS.'
      : causeOf(error);
    yield fault(`Mail cannot be sent through ${url.host}: ${cause}`, remedyFor(error));
  }
}
