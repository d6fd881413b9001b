import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseConfig } from '../../api/platform/config.ts';
import { serveOnLoopback } from '../../tests/support/api-server.ts';
import { freePort } from '../../tests/support/free-port.ts';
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

/** Sends the head of a long request, and gives the request as the server has it. */
async function startUpload() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const config = parseConfig({ PORT: String(await freePort()) });
  const { promise: arriving, resolve } = Promise.withResolvers();
  const server = await listen(config, resolve);
  const caller = connect(config.port, '127.0.0.1').on('error', () => undefined);
  onTestFinished(async () => {
    vi.useRealTimers();
    caller.destroy();
    request.destroy();
    await server.close();
  });
  caller.write('POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 9000000\r\n\r\n');
  const request = (await arriving).on('error', () => undefined);
  return { caller, request };
}

test('a body may take any time at 1 kB a second, and is cut off below that', async () => {
  const { caller, request } = await startUpload();
  let receivedBytes = 0;
  request.on('data', ({ length }) => (receivedBytes += length));
  async function survivesTwoMinutesWith(kilobytes) {
    const wantedBytes = receivedBytes + kilobytes * 1024;
    caller.write(Buffer.alloc(kilobytes * 1024));
    while (receivedBytes < wantedBytes) await once(request, 'data');
    vi.advanceTimersByTime(120_000);
    return !request.socket.destroyed;
  }

  expect(await survivesTwoMinutesWith(120)).toBe(true);
  expect(await survivesTwoMinutesWith(120)).toBe(true);
  expect(await survivesTwoMinutesWith(119)).toBe(false);
});

test('a body that we are slow to read is not cut off', async () => {
  const { caller, request } = await startUpload();
  caller.write(Buffer.alloc(1_000_000));
  await once(request.socket, 'pause');
  vi.advanceTimersByTime(600_000);
  expect(request.socket.destroyed).toBe(false);
});

test('a taken port is named, with what to do', async () => {
  const { port } = new URL(await serveOnLoopback(() => undefined));
  await expect(listen(parseConfig({ PORT: port }), () => undefined)).rejects.toThrow(
    `Skywave cannot listen on 127.0.0.1:${port}. Another program has that port. ` +
      'Stop it, or choose another PORT.',
  );
});
