import { expect, test } from 'vitest';
import { parseConfig } from '../../api/platform/config.ts';
import { checkAddresses } from './site-address.ts';
import { checkSpelling } from './spelling.ts';

test.each([
  ['SITE_ULR=https://radio.example.org', 'Use SITE_URL.'],
  ['export smtp_url=smtp://mail', 'Use SMTP_URL.'],
  ['SKYWAVE_PORT=80', 'Use PORT.'],
  ['SMTP_HOST=mail', 'Use SMTP_URL.'],
  ['TRUST_PROXY=true', 'Use TRUSTED_PROXIES.'],
  ['ADMIN_PASSWORD=longenough#1\r\n', 'Put it in quotes.'],
])('%j in .env is pointed out', (line, remedy) => {
  expect([...checkSpelling(line, [])]).toMatchObject([{ level: 'warning', remedy }]);
});

test("other programs' names, comments and quoted values are left alone", () => {
  const file = 'POSTGRES_PASSWORD=a#b\nTZ=UTC\n# SITE_ULR=x\nPORT=80 # web\nSECRET_KEY="a#b"';
  expect([...checkSpelling(file, ['HOME', 'HOSTS', 'BASE_URL', 'XDG_DATA_DIRS'])]).toEqual([]);
});

test('a slip in the environment is pointed out too', () => {
  expect([...checkSpelling('', ['DATABASE_URI'])]).toEqual([
    {
      level: 'warning',
      text: 'DATABASE_URI in the environment is not a setting, and is ignored.',
      remedy: 'Use DATABASE_URL.',
    },
  ]);
});

test.each([
  [{}, ['warning']],
  [{ HOST: '0.0.0.0' }, ['fault']],
  [{ TRUSTED_PROXIES: 'loopback' }, ['fault', 'ok']],
  [{ SITE_URL: 'http://0.0.0.0:4321' }, ['fault']],
  [{ SITE_URL: 'http://radio.example.org', RATE_LIMITS: 'off' }, ['warning', 'warning']],
  [{ SITE_URL: 'https://radio.example.org' }, ['ok', 'warning']],
  [{ SITE_URL: 'https://radio.example.org', TRUSTED_PROXIES: 'loopback' }, ['ok', 'ok']],
])('the addresses in %j are judged %j', (settings, levels) => {
  const findings = [...checkAddresses(parseConfig(settings), settings)];
  expect(findings.map(({ level }) => level)).toEqual(levels);
});
