import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSite, scratchFolder } from '../../tests/support/api.ts';
import { parseConfig, readSettings, StartError } from './config.ts';
import { loadSecret } from './secrets.ts';

test('an operator needs no settings, and a blank one counts as unset', () => {
  expect(parseConfig({ PORT: '', SMTP_URL: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 4321,
    siteUrl: 'http://localhost:4321',
    smtpUrl: undefined,
    rateLimits: true,
    trustedProxies: [],
    memberQuotaBytes: 10_737_418_240,
  });
});

test('addresses are taken as people write them', () => {
  const settings = { SITE_URL: 'https://Radio.example.org/', API_URL: 'http://127.0.0.1:81/api/' };
  expect(parseConfig(settings)).toMatchObject({
    siteUrl: 'https://radio.example.org',
    apiUrl: 'http://127.0.0.1:81',
    mailFrom: 'no-reply@radio.example.org',
  });
});

const PEERS = 'IP addresses, subnets, "loopback" or "uniquelocal"';

const HOSTS = 'an IP address such as 127.0.0.1 or 0.0.0.0, or a host name, with no scheme or port';
const LOGINS =
  'scheme://user:password@host:port, with "/", "?" and "#" in the password as %2F, %3F and %23';

test.each([
  'postgres://skywave:p%2Fss@db.example.org:5432/radio?sslmode=require',
  'postgresql://skywave@/radio?host=/var/run/postgresql',
  'postgres:///radio?user=me@example.org',
])('%s is a database', (address) => {
  expect(parseConfig({ DATABASE_URL: address }).databaseUrl).toBe(address);
});

test.each([
  ['HOST', 'http://localhost', HOSTS],
  ['HOST', '0.0.0.0:8080', HOSTS],
  ['LIVE_HOST', '192.168.1', HOSTS],
  ['LIVE_PORT', '4321', 'another port than PORT'],
  ['LIVE_GRACE_SECONDS', '30s', 'a whole number of seconds, up to 600'],
  ['LIVE_SILENCE_SECONDS', '-1', 'a whole number of seconds, from 1 to 600'],
  ['LIVE_RELAY_URL', 'http://relay.example.org/live.mp3', 'an address with no path'],
  ['API_URL', 'localhost:4322', 'an address such as https://radio.example.org'],
  ['DATA_DIR', '~/radio', 'a plain path, with no "~", variable or quotes'],
  ['DATABASE_URL', 'postgres://skywave:se/cret@db/radio', LOGINS],
  ['DATABASE_URL', 'postgres://skywave:12#cret@db/radio', LOGINS],
  ['SMTP_URL', 'smtp://me:25?cret@mail.example.org', LOGINS],
  ['MAIL_FROM', 'Radio <hello@example.org>', 'an e-mail address, with no name before it'],
  ['FETCH_HOSTS', '*.example.org', 'host names, with no scheme, path or "*"'],
  ['OUTSIDE_DOWNLOADS', 'false', '"on" or "off"'],
  ['DISK_RESERVE_MB', '1GB', 'a whole number of megabytes'],
  ['LOG_LEVEL', 'debug', 'http, info, warn, error or silent'],
  ['PORT', 'eighty', 'a port number from 0 to 65535'],
  ['PORT', '70000', 'a port number from 0 to 65535'],
  ['SITE_URL', 'radio.example.org', 'an address such as https://radio.example.org'],
  ['SITE_URL', 'https://example.org/radio', 'an address with no path'],
  ['DATABASE_URL', 'mysql://localhost', 'a postgres:// address, or unset for SQLite'],
  ['SMTP_URL', 'localhost:25', 'an smtp:// or smtps:// address'],
  ['SECRET_KEY', 'short', 'at least 32 characters long'],
  ['RATE_LIMITS', 'no', '"on" or "off"'],
  ['MEMBER_QUOTA_MB', '1.5', 'a whole number of megabytes'],
  ['TRUSTED_PROXIES', 'nginx', PEERS],
  ['TRUSTED_PROXIES', '127.0.0.1/33', PEERS],
  ['TRUSTED_PROXIES', '127.0.0.1/0', PEERS],
])('%s=%s is refused with what it must be', (name, value, accepted) => {
  expect(() => parseConfig({ [name]: value })).toThrow(
    new StartError(`${name} must be ${accepted}.`),
  );
});

test('an operator hears of every fault at once', () => {
  expect(() => parseConfig({ PORT: '-1', RATE_LIMITS: '0' })).toThrow(
    'PORT must be a port number from 0 to 65535.\nRATE_LIMITS must be "on" or "off".',
  );
});

test('an admin address without a password is refused', () => {
  expect(() => parseConfig({ ADMIN_EMAIL: 'root@example.org' })).toThrow(
    'ADMIN_EMAIL and ADMIN_PASSWORD must be set together.',
  );
});

test.each([
  ['Notepad', 'utf8'],
  ['PowerShell', 'utf16le'],
])('a .env saved by %s is read, and the environment overrules it', async (_editor, encoding) => {
  const home = process.cwd();
  process.chdir(await scratchFolder());
  onTestFinished(() => {
    process.chdir(home);
    vi.unstubAllEnvs();
  });
  const lines = ['\ufeffPORT=5000', '# A note', 'ADMIN_PASSWORD="pässword #1"', 'HOST=::1', ''];
  await writeFile('.env', lines.join('\r\n'), encoding);
  vi.stubEnv('PORT', undefined).stubEnv('ADMIN_PASSWORD', undefined).stubEnv('HOST', 'localhost');

  const { PORT, ADMIN_PASSWORD, HOST } = readSettings();
  expect([PORT, ADMIN_PASSWORD, HOST]).toEqual(['5000', 'pässword #1', 'localhost']);
});

test('containers that start together, all with one process id, agree on a secret', async () => {
  const config = parseConfig({ DATA_DIR: await scratchFolder() });
  const secrets = await Promise.all([1, 2, 3, 4].map(() => loadSecret(config)));

  expect(secrets[0]).toHaveLength(43);
  expect(new Set([...secrets, await loadSecret(config)]).size).toBe(1);
});

test('a data folder that cannot be made is named as the fault', async () => {
  const file = join(await scratchFolder(), 'file');
  await writeFile(file, '');
  await expect(openSite({ DATA_DIR: file })).rejects.toThrow('DATA_DIR cannot be created.');
});

test('a damaged database is named as the fault', async () => {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'skywave.db'), 'This is not a database. '.repeat(50));
  await expect(openSite({ DATA_DIR: folder })).rejects.toThrow(
    `The database ${folder}/skywave.db is not a SQLite file.`,
  );
});
