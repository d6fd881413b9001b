// A fresh backend for each test, on SQLite or PostgreSQL, that is gone when the test ends:
//
//   const site = await openSite();
//   const ada = await site.member('ada');
//   const episode = await createEpisode(ada, { status: 'draft' });
//   expect((await site.guest.get(`/api/episodes/${episode.id}`)).status).toBe(404);
import { randomUUID } from 'node:crypto';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { inject, onTestFinished, vi } from 'vitest';
import { parseConfig, type Settings } from '../../api/platform/config.ts';
import { openBackend } from '../../cli/backend.ts';
import { bodyOf, createCaller } from './api-caller.ts';
import { readOutbox } from './mail.ts';

export { bodyOf, formOf, type Caller } from './api-caller.ts';
export { createEpisode, createProgram, picture, titlesOf, upload } from './api-content.ts';

export const PASSWORD = 'correct horse';

export const registrationOf = (handle: string) => ({
  user_id: handle,
  name: handle.replace(/^./, (initial) => initial.toUpperCase()),
  email: `${handle}@example.org`,
  password: PASSWORD,
});

/** Stops the clock at that time, until the test ends. Timers keep running. */
export function setClock(time: string | number) {
  vi.setSystemTime(time);
  onTestFinished(() => void vi.useRealTimers());
}

export const passTime = (ms: number) => setClock(Date.now() + ms);

export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'skywave-test-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

async function runOnPostgres(connectionString: string, statement: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** The settings of an empty site. Pass the same ones to `openSite` twice for a restart. */
export async function freshSettings(): Promise<Settings> {
  const settings = {
    SITE_URL: 'https://radio.example.org',
    DATA_DIR: await scratchFolder(),
    DISK_RESERVE_MB: '0',
    FETCH_HOSTS: '127.0.0.1',
  };
  const server = inject('databaseUrl');
  if (!server) return settings;

  const name = `skywave_${randomUUID().replaceAll('-', '')}`;
  await runOnPostgres(server, `create database ${name}`);
  onTestFinished(() => runOnPostgres(server, `drop database ${name} with (force)`));
  return { ...settings, DATABASE_URL: Object.assign(new URL(server), { pathname: name }).href };
}

/** A log whose lines gather in `logged`. */
export function captureLog() {
  const logged: Record<string, unknown>[] = [];
  const log = pino<'http'>(
    { level: 'http', customLevels: { http: 25 }, formatters: { level: (level) => ({ level }) } },
    { write: (line) => void logged.push(JSON.parse(line)) },
  );
  return { log, logged };
}

export async function openSite(overrides: Settings = {}) {
  const settings = overrides.DATA_DIR ? overrides : { ...(await freshSettings()), ...overrides };
  const config = parseConfig(settings);
  const { log, logged } = captureLog();
  const backend = await openBackend(config, log);
  const { db } = backend.platform;
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= backend.close());
  onTestFinished(close);

  let visitors = 0;
  /** Sends a request as someone new, whose address is only a label for the rate limits. */
  function newVisitor() {
    const clientAddress = `127.0.1.${(visitors += 1)}`;
    return async (path: string, init: RequestInit) => {
      const response = await backend.app.request(path, init, { clientAddress });
      if (response.status !== 500) return response;
      throw new Error(`${init.method} ${path} failed: ${JSON.stringify(logged.at(-1))}`);
    };
  }

  /** Keeps cookies, and echoes the CSRF token as the site's pages do. */
  async function browser() {
    const caller = createCaller(newVisitor(), { keepsCookies: true });
    await caller.get('/api/csrf-cookie');
    return caller;
  }

  async function signUp(handle: string, role: 'user' | 'admin', verified: boolean) {
    const registration = registrationOf(handle);
    const visitor = await browser();
    const { id } = bodyOf(await visitor.post('/api/register', registration));
    await db
      .updateTable('users')
      .set({ role, email_verified: verified ? 1 : 0 })
      .where('id', '=', id)
      .execute();
    const { token, user } = bodyOf(await visitor.post('/api/login', registration));
    return { ...createCaller(newVisitor(), { token }), id, token, email: user.email };
  }

  return {
    ...backend,
    close,
    settings,
    config,
    db,
    logged,
    guest: createCaller(newVisitor()),
    browser,
    /** Signed in with a Bearer token, as `<handle>@example.org`. */
    member: (handle = 'ada', { verified = true } = {}) => signUp(handle, 'user', verified),
    admin: (handle = 'root') => signUp(handle, 'admin', true),

    /** Runs the jobs that are due, then gives all mail so far, oldest first. */
    async outbox() {
      await backend.worker.drain();
      return readOutbox(logged);
    },

    /** The media and scratch files, relative to `DATA_DIR`. */
    async files() {
      const entries = await readdir(config.dataDir, { recursive: true, withFileTypes: true });
      return entries
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => relative(config.dataDir, join(parentPath, name)))
        .map((path) => path.replaceAll('\\', '/'))
        .filter((path) => /^(media|scratch)\//.test(path))
        .sort();
    },
  };
}

export type Site = Awaited<ReturnType<typeof openSite>>;
