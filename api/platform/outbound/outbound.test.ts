import { readFile } from 'node:fs/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';
import { startFeedHost } from '../../../tests/support/feed-host.ts';
import { download } from './download.ts';
import { isPublicAddress, publicLookup, requireAllowed } from './guard.ts';

async function setUp(settings = {}) {
  const [{ platform }, host] = await Promise.all([openSite(settings), startFeedHost()]);
  async function fetchText(url, options = {}) {
    await using file = platform.scratch.file();
    const limits = { maxBytes: 2048, timeoutMs: 5000, ...options };
    const fetched = await download(platform, url, file.path, limits);
    return { ...fetched, text: await readFile(file.path, 'utf8') };
  }
  return { host, fetchText };
}

// These only judge addresses: nothing here connects to them.
describe('the guard', () => {
  test.each([
    ...['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '100.64.0.1'],
    ...['169.254.0.1', '224.0.0.1', '::1', '::', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1'],
    ...['::7f00:1', '64:ff9b::7f00:1', '2002:7f00:1::'],
  ])('%s is not public', (address) => {
    expect(isPublicAddress(address)).toBe(false);
  });

  test.each(['http://2130706433/', 'http://0x7f.1/', 'http://[::ffff:127.0.0.1]/'])(
    'sees through %s',
    (url) => {
      expect(() => requireAllowed(new URL(url), undefined)).toThrow('not a public address');
    },
  );

  test('a name is connected to only at its public addresses', async () => {
    const lookUp = (...addresses) =>
      new Promise((resolve) => {
        const found = addresses.map((address) => ({ address, family: 4 }));
        const lookup = publicLookup((_host, _options, answer) => answer(null, found));
        lookup('feeds.example', { all: true }, (error, kept) => resolve(error?.message ?? kept));
      });

    expect(await lookUp('10.0.0.1', '1.2.3.4')).toEqual([{ address: '1.2.3.4', family: 4 }]);
    expect(await lookUp('10.0.0.1')).toContain('feeds.example is not a public address');
  });
});

describe('downloading', () => {
  test('by default refuses this machine, by address and by name', async () => {
    const { host, fetchText } = await setUp({ FETCH_HOSTS: '' });
    const url = host.serve('/a', 'text');

    await expect(fetchText(url)).rejects.toThrow('not a public address');
    await expect(fetchText(url.replace('127.0.0.1', 'localhost'))).rejects.toThrow('not a public');
    expect(host.requestsFor('/a')).toEqual([]);
  });

  test('holds FETCH_HOSTS and the scheme on every redirect', async () => {
    const { host, fetchText } = await setUp();
    const elsewhere = host.serve('/b', 'text').replace('127.0.0.1', 'localhost');

    await expect(fetchText(host.redirect('/a', elsewhere))).rejects.toThrow('FETCH_HOSTS');
    await expect(fetchText(host.redirect('/c', 'ftp://127.0.0.1/'))).rejects.toThrow('Only http');
    await expect(fetchText(host.redirect('/d', '/d'))).rejects.toThrow('more than 15 times');
    expect(host.requestsFor('/b')).toEqual([]);
  });

  test('takes an address as moved only up to the first temporary redirect', async () => {
    const { host, fetchText } = await setUp();
    host.redirect('/b', '/c', 302);
    host.redirect('/c', '/d', 301);
    host.serve('/d', 'text');

    const { url, permanentUrl, text } = await fetchText(host.redirect('/a', '/b', 308));

    expect([url.pathname, permanentUrl.pathname, text]).toEqual(['/d', '/b', 'text']);
  });

  test('unpacks, and holds the limit on what is announced and on what is unpacked', async () => {
    const { host, fetchText } = await setUp();
    const packed = (path, text) => host.serve(path, gzipSync(text), { 'content-encoding': 'gzip' });
    const brotli = host.serve('/br', brotliCompressSync('text'), { 'content-encoding': 'br' });
    const announced = host.serve('/big', (_, response) =>
      response.writeHead(200, { 'content-length': 1e9 }).flushHeaders(),
    );

    expect((await fetchText(packed('/gz', 'text'))).text).toBe('text');
    expect((await fetchText(brotli)).text).toBe('text');
    await expect(fetchText(packed('/dense', 'x'.repeat(5000)))).rejects.toThrow('limit of 2 kB');
    await expect(fetchText(announced)).rejects.toThrow('limit of 2 kB');
  });

  test('names the host whatever goes wrong, and never waits for ever', async () => {
    const { host, fetchText } = await setUp();
    const switching = host.serve('/ws', '', { connection: 'upgrade', upgrade: 'websocket' }, 101);
    const malformed = host.serve('/a', 'text').replace('//', '//100%@');

    await expect(fetchText(switching)).rejects.toThrow('answered 101');
    await expect(fetchText(malformed)).rejects.toThrow(/^127.+ could not be asked/);
  });

  test('tells a dropped connection from one that never ends', async () => {
    const { host, fetchText } = await setUp();
    const dropped = host.serve('/dropped', (_, response) =>
      response.write('half', () => response.destroy()),
    );
    const endless = host.serve('/endless', (_, response) => response.write('half'));

    await expect(fetchText(dropped)).rejects.toThrow('dropped the connection');
    await expect(fetchText(endless, { timeoutMs: 100 })).rejects.toThrow('took more than');
  });
});
