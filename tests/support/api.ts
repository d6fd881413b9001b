// A fresh backend for each test, on SQLite or PostgreSQL, that is gone when the test ends:
//
//   const site = await openSite();
//   const ada = await site.member('ada');
//   const episode = await createEpisode(ada, { status: 'draft' });
//   expect((await site.guest.get(`/api/episodes/${episode.id}`)).status).toBe(404);
import { readdir, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { inject, onTestFinished, vi } from 'vitest';
import { parseConfig, type Settings } from '../../api/platform/config.ts';
import { openBackend } from '../../cli/backend.ts';
import { createCaller } from './api-caller.ts';
import { insertMember, spareMediaWork } from './api-shortcuts.ts';
import { createPostgresDatabase, createSqliteDatabase } from './database.ts';
import { readOutbox } from './mail.ts';
import { temporaryFolder } from './temporary-folder.ts';

export { bodyOf, formOf, type Caller } from './api-caller.ts';
export {
  createEpisode,
  createProgram,
  joinTeam,
  picture,
  titlesOf,
  upload,
} from './api-content.ts';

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
  const folder = temporaryFolder('test');
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** The settings of an empty site. Pass the same ones to `openSite` twice for a restart. */
export async function freshSettings(): Promise<Settings> {
  const settings = {
    SITE_URL: 'https://radio.example.org',
    DATA_DIR: await scratchFolder(),
    DISK_RESERVE_MB: '0',
  };
  const server = inject('databaseUrl');
  if (!server) {
    await createSqliteDatabase(settings.DATA_DIR);
    return settings;
  }

  const { url, drop } = await createPostgresDatabase(server, inject('databaseTemplate'));
  onTestFinished(drop);
  return { ...settings, DATABASE_URL: url };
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
  const fresh = overrides.DATA_DIR ? {} : await freshSettings();
  const settings: Settings = {
    FETCH_HOSTS: '127.0.0.1',
    FFMPEG_PATH: 'no-ffmpeg',
    ...fresh,
    ...overrides,
  };
  const config = parseConfig(settings);
  const { log, logged } = captureLog();
  spareMediaWork();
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
    const { token, user } = await insertMember(db, registrationOf(handle), { role, verified });
    // Whatever the test does next gets a later time, as it would after a real login.
    await sleep(2);
    return { ...createCaller(newVisitor(), { token }), id: user.id, token, email: user.email };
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

    /** The media and scratch files that are not in the trash, relative to `DATA_DIR`. */
    async files() {
      const trash = await db.selectFrom('trash').select('key').execute();
      const entries = await readdir(config.dataDir, { recursive: true, withFileTypes: true });
      return entries
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => relative(config.dataDir, join(parentPath, name)))
        .map((path) => path.replaceAll('\\', '/'))
        .filter((path) => /^(media|scratch)\//.test(path))
        .filter((path) => !trash.some(({ key }) => `${path}/`.startsWith(`media/${key}/`)))
        .sort();
    },
  };
}

export type Site = Awaited<ReturnType<typeof openSite>>;
