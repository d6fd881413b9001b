import { once } from 'node:events';
import { Socket } from 'node:net';
import { expect, test } from 'vitest';
import { Reply } from './reply.ts';

test('a file that is never read is closed with its connection', async () => {
  let isClosed = false;
  async function* pieces() {
    try {
      for (;;) yield Buffer.from('sound');
    } finally {
      isClosed = true;
    }
  }
  const [rest, socket] = [pieces(), new Socket()];
  new Reply(200, {}, { first: (await rest.next()).value, rest }).toResponse(socket);
  expect(isClosed).toBe(false);

  await once(socket.destroy(), 'close');
  await expect.poll(() => isClosed).toBe(true);
});
