import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import type { TestContext } from 'vitest';
import { freePort } from '../../support/free-port.ts';

/** A mail server that can stop, fall silent, and come back on the same port. */
export async function openMailServer({ onTestFinished }: TestContext) {
  const port = await freePort();
  const subjects: string[] = [];
  let server: SMTPServer;
  let isFrozen = false;
  let answering: Promise<unknown> | undefined;

  async function start() {
    server = new SMTPServer({
      disabledCommands: ['STARTTLS', 'AUTH'],
      disableReverseLookup: true,
      closeTimeout: 1,
      onConnect: (_session, greet) => isFrozen || greet(),
      async onData(stream, _session, done) {
        subjects.push((await simpleParser(stream)).subject);
        await answering;
        done();
      },
    }).on('error', () => undefined);
    await once(server.listen(port, '127.0.0.1'), 'listening');
  }
  const shutDown = () => new Promise<void>((resolve) => server.close(resolve));
  await start();
  onTestFinished(shutDown);

  return {
    url: `smtp://127.0.0.1:${port}`,
    subjects,
    start,
    shutDown,
    freeze: () => void (isFrozen = true),
    thaw: () => void (isFrozen = false),
    /** Takes messages, but confirms none until the returned function is called. */
    holdAnswers() {
      const { promise, resolve } = Promise.withResolvers();
      answering = promise;
      return resolve;
    },
  };
}
