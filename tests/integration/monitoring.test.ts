import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../support/api-server.ts';
import { bodyOf, createProgram, scratchFolder } from '../support/api.ts';
import { broadcast } from '../support/encoder.ts';
import { listener } from '../support/live.ts';
import { freePort } from '../support/free-port.ts';
import { BUILT_MAIN } from '../support/run-command.ts';
import { ADMIN, startServer, until } from '../support/server.ts';

const METRICS_TOKEN = 'a-token-for-the-metrics';

const scrape = (origin: string, token = METRICS_TOKEN) =>
  fetch(`${origin}/metrics`, { headers: { authorization: `Bearer ${token}` } });

async function start(settings: Record<string, string>) {
  const server = await startServer(settings);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

test('metrics need the token, name routes by their pattern, and count a live show', async () => {
  const server = await start({ ...ADMIN, METRICS_TOKEN });
  const { origin } = server;
  expect((await fetch(`${origin}/metrics`)).status).toBe(401);
  expect((await scrape(origin, `${METRICS_TOKEN}x`)).status).toBe(401);

  const admin = await server.logIn(ADMIN.ADMIN_EMAIL);
  const { id } = await createProgram(admin, { kind: 'radio' });
  const key = bodyOf(await admin.post(`/api/programs/${id}/stream-key`));
  const encoder = broadcast(key);
  onTestFinished(() => void encoder.destroy());
  await until('the show', async () => (await admin.head(`/stream/${id}`)).status === 200);
  await listener(server.livePort, key.mount);
  for (const path of [`/programs/${id}`, `/api/programs/${id}`, '/made-up', '/api/made-up'])
    await admin.get(path);
  await (await fetch(`${origin}/made-up`, { method: 'PROPFIND' })).text();

  const text = await (await scrape(origin)).text();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'skywave_http_requests_total{method="GET",route="/programs/[id]",status="200"} 1',
      'skywave_http_requests_total{method="GET",route="/api/programs/{id}",status="200"} 1',
      'skywave_http_requests_total{method="GET",route="/404",status="404"} 1',
      'skywave_http_requests_total{method="GET",route="api",status="404"} 1',
      'skywave_http_request_duration_seconds_count{route="/programs/[id]"} 1',
      'skywave_database_up 1',
      'skywave_store_up 1',
      'skywave_jobs_failed 0',
      'skywave_live_sources 1',
      'skywave_live_listeners 1',
    ]),
  );
  for (const name of [
    'skywave_disk_free_bytes',
    'skywave_jobs_waiting',
    'process_resident_memory_bytes',
    'nodejs_eventloop_lag_p99_seconds',
  ])
    expect(text).toMatch(new RegExp(`^${name} \\d`, 'm'));
  expect(text).not.toMatch(new RegExp(`${id}|made-up|PROPFIND`));
});

test('a web process whose API fails is alive and not ready, and its error page names the request', async () => {
  const API_URL = await serveOnLoopback((request) => request.socket.destroy());
  const { origin, output } = await start({ API_URL });

  expect(await (await fetch(`${origin}/api/health/alive`)).json()).toEqual({ status: 'ok' });
  expect(await (await fetch(`${origin}/api/health`)).json()).toMatchObject({
    status: 503,
    detail: 'The API cannot be reached.',
  });
  expect((await scrape(origin)).status).toBe(404);

  const page = await fetch(`${origin}/help`);
  const id = page.headers.get('x-request-id');
  expect(await page.text()).toContain(`>${id}</code>`);
  await expect.poll(output).toMatch(new RegExp(`"level":"error".*"request_id":"${id}"`));
});

test('a process that only runs jobs answers on MONITOR_PORT', async () => {
  const MONITOR_PORT = String(await freePort());
  const worker = spawn(process.execPath, [BUILT_MAIN, '--role', 'worker'], {
    cwd: await scratchFolder(),
    env: { MONITOR_PORT, METRICS_TOKEN, FETCH_HOSTS: '127.0.0.1' },
    stdio: 'ignore',
  });
  const ended = once(worker, 'exit');
  onTestFinished(async () => void (worker.kill('SIGKILL'), await ended));
  const origin = `http://127.0.0.1:${MONITOR_PORT}`;

  const ready = await until('the worker', () => fetch(`${origin}/api/health`).catch(() => null));
  expect(await ready.json()).toEqual({ status: 'ok' });
  expect(await (await scrape(origin)).text()).toContain('\nskywave_database_up 1\n');
  expect((await fetch(`${origin}/api/site`)).status).toBe(404);
});
