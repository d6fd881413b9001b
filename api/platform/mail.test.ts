import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, test } from 'vitest';
import { openSite, passTime } from '../../tests/support/api.ts';
import { startSmtpServer } from '../../tests/support/mail.ts';
import { isOutage } from './outage.ts';

test('with SMTP_URL, mail reaches the server and its link stays out of the log', async () => {
  const smtp = await startSmtpServer();
  const site = await openSite({ SMTP_URL: smtp.url, MAIL_FROM: 'studio@example.org' });
  await site.member('ada', { verified: false });

  expect(await site.outbox()).toEqual([]);
  expect(smtp.received).toMatchObject([
    { from: { name: 'Skywave', address: 'studio@example.org' }, recipients: ['ada@example.org'] },
  ]);
  expect(JSON.stringify(site.logged)).not.toContain(smtp.received[0].token);
  expect((await site.guest.get('/api/site')).body.mail_delivery).toBe('smtp');
});

test('mail that the server defers is sent later, with a link that works', async () => {
  const smtp = await startSmtpServer();
  const site = await openSite({ SMTP_URL: smtp.url });
  smtp.isBusy = true;
  await site.member('ada', { verified: false });
  await site.worker.drain();
  expect(smtp.received).toEqual([]);

  smtp.isBusy = false;
  passTime(5000);
  await site.worker.drain();
  const [{ token }] = smtp.received;
  expect((await site.guest.post('/api/verify-email', { token })).status).toBe(200);
});

test('a server that hangs up on a message may have taken it, so that is no outage to wait out', async () => {
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onData: (content) => content.resume().on('end', () => socket.destroy()),
  });
  let socket;
  smtp.server.on('connection', (connection) => (socket = connection));
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void smtp.server.close());
  const site = await openSite({ SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}` });
  const mail = { senderName: 'Radio', to: 'ada@example.org', subject: 'Hi', text: 'Hi', link: '' };
  const failure = () => site.platform.mailer.send(mail).catch((error: unknown) => error);

  const hungUp = await failure();
  expect(hungUp.code).toBe('ECONNECTION');
  expect(isOutage(hungUp)).toBe(false);
  await once(smtp.server.close(), 'close');
  expect(isOutage(await failure())).toBe(true);
});

test('without SMTP_URL, mail lands in the outbox and its link in the log', async () => {
  const site = await openSite();
  await site.member('ada', { verified: false });

  const [mail] = await site.outbox();
  expect(mail).toMatchObject({
    from: { address: 'no-reply@radio.example.org' },
    to: 'ada@example.org',
  });
  expect(await readdir(join(site.config.dataDir, 'outbox'))).toEqual([
    expect.stringMatching(/\.eml$/),
  ]);
  expect(site.logged.at(-1).msg).toContain(`not sent to ada@example.org. Its link: ${mail.link}`);
  expect((await site.guest.get('/api/site')).body.mail_delivery).toBe('outbox');
});

test("the site's name stays text in the sender's header", async () => {
  const site = await openSite();
  const name = 'Räd "io" <x@example.org>, Bcc: y@example.org';
  await site.db.updateTable('site').set({ name }).execute();
  await site.member('ada', { verified: false });

  const [mail] = await site.outbox();
  expect(mail.from).toEqual({ name, address: 'no-reply@radio.example.org' });
});
