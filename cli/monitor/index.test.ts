import { expect, test } from 'vitest';
import { serveOnLoopback } from '../../tests/support/api-server.ts';
import { openSite } from '../../tests/support/api.ts';
import { localApi } from '../front-door/api-link.ts';
import { frontDoor } from '../front-door/index.ts';
import { openMonitor } from './index.ts';

async function openMonitored() {
  const site = await openSite({ METRICS_TOKEN: 'sixteen-letters!' });
  const api = localApi(site);
  const monitor = await openMonitor(site.config, { backend: site, api });
  const url = await serveOnLoopback(frontDoor({ ...site.platform, api, monitor }));
  const ask = (path) =>
    fetch(url + path, { headers: { authorization: 'Bearer sixteen-letters!' } });
  return { site, monitor, ask };
}

test('a process that is stopping is alive and not ready', async () => {
  const { monitor, ask } = await openMonitored();
  expect((await ask('/api/health')).status).toBe(200);
  monitor.noteStopping();
  expect((await ask('/api/health')).status).toBe(503);
  expect((await ask('/api/health/alive')).status).toBe(200);
});

test('without the database, metrics still come and hold no stale count of jobs', async () => {
  const { site, ask } = await openMonitored();
  expect(await (await ask('/metrics')).text()).toMatch(/^skywave_jobs_waiting 0$/m);
  await site.close();

  const text = await (await ask('/metrics')).text();
  expect(text).toMatch(/^skywave_database_up 0$/m);
  expect(text).not.toMatch(/^skywave_jobs_waiting/m);
  expect((await ask('/api/health')).status).toBe(503);
  expect((await ask('/api/health/alive')).status).toBe(200);
});
