import { expect, test, vi } from 'vitest';
import { parseConfig } from '../../api/platform/config.ts';
import { serveOnLoopback } from '../../tests/support/api-server.ts';
import { freePort } from '../../tests/support/postgres-cluster.ts';
import { listen } from './listen.ts';

async function startDownload() {
  const PORT = String(await freePort());
  const { promise: sending, resolve } = Promise.withResolvers();
  const server = await listen(parseConfig({ PORT }), (_request, response) => {
    response.write('First half, ');
    resolve(response);
  });
  const download = await fetch(`http://127.0.0.1:${PORT}`);
  return { server, download, response: await sending };
}

test('stopping lets a running request end, and takes no new one', async () => {
  const { server, download, response } = await startDownload();
  const closing = server.close();
  await expect(fetch(download.url)).rejects.toThrow('fetch failed');

  response.end('second half');
  expect(await download.text()).toBe('First half, second half');
  await closing;
});

test('a listener who never finishes does not hold up the stop', async () => {
  const { server, download } = await startDownload();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const closing = server.close();
  vi.advanceTimersByTime(5000);
  vi.useRealTimers();
  await closing;
  await expect(download.text()).rejects.toThrow('terminated');
});

test('a caller who waits for our answer is not taken for idle', async () => {
  const config = parseConfig({ PORT: String(await freePort()) });
  const server = await listen(config, (request, response) => {
    request.resume().on('end', () => {
      response.once('timeout', () => response.end('Stored')).socket.setTimeout(1);
    });
  });
  expect(await (await fetch(`http://127.0.0.1:${config.port}`)).text()).toBe('Stored');
  await server.close();
});

test('a taken port is named, with what to do', async () => {
  const { port } = new URL(await serveOnLoopback(() => undefined));
  await expect(listen(parseConfig({ PORT: port }), () => undefined)).rejects.toThrow(
    `Skywave cannot listen on 127.0.0.1:${port}. Another program has that port. ` +
      'Stop it, or choose another PORT.',
  );
});
