import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { listFiles } from '../../cli/launcher/folders.mjs';
import { createEpisode, scratchFolder } from '../support/api.ts';
import { createSqliteDatabase } from '../support/database.ts';
import { runDoctor } from '../support/doctor.ts';
import { startSmtpServer } from '../support/mail.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN, startServer } from '../support/server.ts';

const containing = (...texts: string[]) => texts.map((text) => expect.stringContaining(text));

/** A program that is not Skywave, and waits in silence for a request. */
async function otherProgram() {
  const server = createServer((_request, response) => response.end('Hello')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return String(server.address().port);
}

async function siteAfter(statement: string) {
  const DATA_DIR = await scratchFolder();
  await createSqliteDatabase(DATA_DIR);
  new Sqlite(join(DATA_DIR, 'skywave.db')).exec(statement).close();
  return DATA_DIR;
}

test('a sound site is found running, gets its test message, and keeps every byte', async () => {
  const DATA_DIR = await scratchFolder();
  const MONITOR_PORT = String(await freePort());
  const LIVE_PORT = String(await freePort());
  const server = await startServer({ ...ADMIN, DATA_DIR, MONITOR_PORT, LIVE_PORT });
  onTestFinished(async () => void (await server.stop()));
  await createEpisode(await server.logIn(ADMIN.ADMIN_EMAIL));
  const mailbox = await startSmtpServer();
  const PORT = String(server.port);
  const settings = { DATA_DIR, PORT, LIVE_PORT, MONITOR_PORT, SMTP_URL: mailbox.url };

  const running = await runDoctor(settings, { args: ['--mail-to', 'me@example.org'] });
  expect([running.code, running.faults]).toEqual([0, []]);
  expect(running.oks).toEqual(
    expect.arrayContaining([
      'No migration is pending.',
      `127.0.0.1:${PORT} (PORT) is held by a running Skywave.`,
      `127.0.0.1:${LIVE_PORT} (LIVE_PORT) is held by a running Skywave.`,
      `127.0.0.1:${MONITOR_PORT} (MONITOR_PORT) is held by a running Skywave.`,
      ...containing('read whole and in part', 'has every encoder and filter'),
    ]),
  );
  expect(mailbox.received).toMatchObject([
    { subject: 'A test from Skywave', to: 'me@example.org' },
  ]);

  const inFront = await runDoctor({ API_URL: server.origin });
  expect(inFront.faults).toEqual([
    `The API makes links to ${server.origin}, and this process to https://radio.example.org. Fix: Give every process the same SITE_URL.`,
  ]);

  await server.stop();
  const contents = () => listFiles(DATA_DIR).map((file) => [file, readFileSync(file, 'base64')]);
  const before = contents();
  expect((await runDoctor(settings)).oks).toContain(`127.0.0.1:${PORT} (PORT) is free.`);
  expect((await runDoctor({ ...settings, SECRET_KEY: 'x'.repeat(32) })).faults).toEqual(
    containing("SECRET_KEY is not the key of this site's database."),
  );
  expect(contents()).toEqual(before);
});

test('before the first start it makes nothing', async () => {
  const cwd = await scratchFolder();
  expect((await runDoctor({}, { cwd })).code).toBe(0);
  expect(readdirSync(cwd)).toEqual([]);
});

test('wrong and misspelt settings are named, and their values are not', async () => {
  const cwd = await scratchFolder();
  writeFileSync(join(cwd, '.env'), 'SECRET_KEY=hunter2\nSMPT_URL=smtp://me:hunter2@127.0.0.1\n');
  const { code, faults, warnings, output } = await runDoctor({}, { cwd });
  expect([code, faults, warnings]).toEqual([
    1,
    ['SECRET_KEY must be at least 32 characters long.'],
    ['SMPT_URL in .env is not a setting, and is ignored. Fix: Use SMTP_URL.'],
  ]);
  expect(output).not.toContain('hunter2');
});

test('one run tells of every fault', async () => {
  const DATA_DIR = await siteAfter("insert into kysely_migration values ('9999-future', '2030')");
  mkdirSync(join(DATA_DIR, 'media'), { mode: 0o500 });
  const { code, faults, output } = await runDoctor({
    DATA_DIR,
    DISK_RESERVE_MB: '1000000000',
    SMTP_URL: (await startSmtpServer()).url.replace('p%40ss', 'hunter2'),
    FFMPEG_PATH: 'no-ffmpeg',
    PORT: await otherProgram(),
    LIVE_PORT: await otherProgram(),
  });
  expect(code).toBe(1);
  expect(faults).toEqual(
    containing(
      'this user cannot write media. Fix: Give the folder and all in it to the user',
      'Fix: Make room, or lower DISK_RESERVE_MB.',
      'belongs to a newer release of Skywave (migration 9999-future)',
      'EACCES: permission denied',
      'Fix: Check the user and password in SMTP_URL.',
      'There is no program at FFMPEG_PATH, "no-ffmpeg".',
      '(PORT) is held by another program',
      '(LIVE_PORT) is held by another program',
    ),
  );
  expect(output).not.toContain('hunter2');
});

test('a damaged page, the wrong kind of TLS and a small ffmpeg are faults', async () => {
  const DATA_DIR = await siteAfter('select 1');
  const file = join(DATA_DIR, 'skywave.db');
  writeFileSync(file, readFileSync(file).fill(0xaa, 4096, 8192));
  const FFMPEG_PATH = join(await scratchFolder(), 'ffmpeg');
  writeFileSync(FFMPEG_PATH, '#!/bin/sh\nffmpeg "$@" | grep -v -e " libopus " -e " alimiter "\n');
  chmodSync(FFMPEG_PATH, 0o755);
  const SMTP_URL = `smtps://127.0.0.1:${await otherProgram()}`;

  expect((await runDoctor({ DATA_DIR, SMTP_URL, FFMPEG_PATH })).faults).toEqual(
    containing(
      'is damaged. Put a backup in its place',
      'It does not speak TLS. Fix: Check the host and port in SMTP_URL.',
      'lacks libopus, alimiter.',
    ),
  );
});

test('a pending migration is left pending, and a silent mail server is given up', async () => {
  const DATA_DIR = await siteAfter("delete from kysely_migration where name > '0020'");
  const SMTP_URL = `smtp://127.0.0.1:${await otherProgram()}`;
  const before = readFileSync(join(DATA_DIR, 'skywave.db'));
  const { faults, warnings } = await runDoctor({ DATA_DIR, SMTP_URL });
  expect(warnings).toContainEqual(
    expect.stringContaining('Migrations are pending: 0020-site-texts'),
  );
  expect(faults).toEqual(containing('Fix: Check the host and port in SMTP_URL.'));
  expect(readFileSync(join(DATA_DIR, 'skywave.db')).equals(before)).toBe(true);
});

test.each([
  ['nothing', freePort, 'Fix: Start the API, or correct API_URL.'],
  ['another program', otherProgram, 'answers with status 200, but not as a working API.'],
])('%s at API_URL is a fault', async (_what, takePort, text) => {
  const { faults } = await runDoctor({ API_URL: `http://127.0.0.1:${await takePort()}` });
  expect(faults).toEqual(containing(text));
});
