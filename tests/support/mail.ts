import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

async function readMail(source: Buffer) {
  const { from, to, subject, text } = await simpleParser(source);
  const link = /https?:\S+/.exec(text)?.[0];
  return {
    from: from.value[0],
    to: to.text,
    subject,
    text,
    link,
    token: link
      ?.replace(/&next=.*/, '')
      .split(/[=/]/)
      .at(-1),
    code: /: (\d{6})$/m.exec(text)?.[1],
  };
}

/** Follows the log, since file names have no order among messages of the same millisecond. */
export function readOutbox(logged: Record<string, unknown>[]) {
  const paths = logged.map(({ file }) => String(file)).filter((path) => path.endsWith('.eml'));
  return Promise.all(paths.map(async (path) => readMail(await readFile(path))));
}

/** A mail server on loopback that wants a login. It defers mail while `isBusy` is set. */
export async function startSmtpServer() {
  const mailbox = { url: '', isBusy: false, received: [] as object[] };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth: ({ username, password }, _session, done) =>
      password === 'p@ss' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      const mail = await readMail(Buffer.concat(await stream.toArray()));
      if (mailbox.isBusy) return done(Object.assign(new Error('Busy'), { responseCode: 451 }));
      mailbox.received.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
  });
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));
  mailbox.url = `smtp://skywave:p%40ss@127.0.0.1:${socket.address().port}`;
  return mailbox;
}
