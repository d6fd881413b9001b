// The built product, run as a process of its own, as an operator would run it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { simpleParser } from 'mailparser';
import { SERVER_TUNING } from '../../cli/launcher/server-tuning.mjs';
import { bodyOf, createCaller } from './api-caller.ts';
import { freePort } from './free-port.ts';
import { BUILT_MAIN } from './run-command.ts';
import { temporaryFolder } from './temporary-folder.ts';

export const PASSWORD = 'a long way over the water';
export const ADMIN = { ADMIN_EMAIL: 'admin@example.org', ADMIN_PASSWORD: PASSWORD };

export async function until<Found>(what: string, probe: () => Found | Promise<Found>) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Waited a minute for ${what}.`);
}

export async function startServer(
  settings: Record<string, string> = {},
  args: string[] = [],
  main = BUILT_MAIN,
  /** A command that prepares something, and then becomes the server. */
  wrapper: string[] = [],
) {
  const port = Number(settings.PORT ?? (await freePort()));
  const origin = `http://127.0.0.1:${port}`;
  const dataDir = settings.DATA_DIR ?? temporaryFolder('server');
  const env = {
    PATH: process.env.PATH,
    NODE_ENV: 'production',
    ...SERVER_TUNING.env,
    PORT: String(port),
    LIVE_PORT: '0',
    SITE_URL: origin,
    DATA_DIR: dataDir,
    FETCH_HOSTS: '127.0.0.1',
    FFMPEG_PATH: 'no-ffmpeg',
    RATE_LIMITS: 'off',
    ...settings,
  };

  // Run from the data folder, so that a developer's .env file plays no part.
  const [program = '', ...rest] = [
    ...wrapper,
    process.execPath,
    ...SERVER_TUNING.flags,
    main,
    ...args,
  ];
  const child = spawn(program, rest, { cwd: dataDir, env });
  const ended = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  await until('the server to start', () => {
    if (child.exitCode !== null) throw new Error(`The server ended:\n${output}`);
    return /Skywave (is ready|worker is running)/.test(output);
  }).catch((error: unknown) => {
    child.kill('SIGKILL');
    throw error;
  });

  const send = (path: string, init?: RequestInit) =>
    fetch(origin + path, { redirect: 'manual', ...init });

  async function logIn(email: string, password = PASSWORD) {
    const guest = createCaller(send, { keepsCookies: true });
    await guest.get('/api/csrf-cookie');
    const { token, user } = bodyOf(await guest.post('/api/login', { email, password }));
    return { ...createCaller(send, { token }), token, user };
  }

  let members = 0;
  let admin: ReturnType<typeof logIn> | undefined;
  async function addMember({ verified = true } = {}) {
    const handle = `member${(members += 1)}`;
    const account = {
      user_id: handle,
      name: 'Sample Member',
      email: `${handle}@example.org`,
      password: PASSWORD,
    };
    const guest = createCaller(send, { keepsCookies: true });
    await guest.get('/api/csrf-cookie');
    bodyOf(await guest.post('/api/register', account));
    if (verified) {
      const { post } = await (admin ??= logIn(ADMIN.ADMIN_EMAIL));
      bodyOf(await post(`/api/admin/users/${handle}`, { email_verified: true }));
    }
    return logIn(account.email);
  }

  /** Waits for the address's `count`th message in the outbox. */
  const mailTo = (address: string, count = 1) =>
    until(`mail to ${address}`, async () => {
      const paths = globSync('outbox/*.eml', { cwd: dataDir });
      const files = paths.sort().map((path) => readFileSync(join(dataDir, path), 'utf8'));
      const file = files.filter((text) => text.includes(`To: ${address}`))[count - 1];
      const text = file && (await simpleParser(file)).text;
      return text && { link: /http\S+/.exec(text)?.[0], code: /\b\d{6}$/m.exec(text)?.[0] };
    });

  return {
    origin,
    port,
    dataDir,
    livePort: Number(/Encoders connect to port (\d+)/.exec(output)?.[1]),
    pid: child.pid,
    output: () => output,
    logIn,
    addMember,
    mailTo,
    /** Gives the exit code. A data folder that the caller brought is left in place. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      const [code] = await ended;
      if (!settings.DATA_DIR) rmSync(dataDir, { recursive: true, force: true });
      return code;
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
