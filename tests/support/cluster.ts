// Two machines' worth of processes behind nginx, as docs/scaling.md sets them up. Each process has a
// data folder of its own, so they share only the database and the bucket.
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { SMTPServer } from 'smtp-server';
import { startNginx } from './nginx.ts';
import { freePort } from './free-port.ts';
import { startCluster as startPostgres } from './postgres-cluster.ts';
import { startSeaweed } from './seaweed.ts';
import { ADMIN, startServer } from './server.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** Takes mail, or while `isStuck` never answers, which keeps a worker in the middle of a job. */
async function startMailServer() {
  const mail = { delivered: [] as string[], isStuck: false, stuckCount: 0 };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData(stream, { envelope }, accept) {
      stream.resume().on('end', () => {
        if (mail.isStuck) return void (mail.stuckCount += 1);
        mail.delivered.push(...envelope.rcptTo.map(({ address }) => address));
        accept();
      });
    },
  }).on('error', () => undefined);
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  const url = `smtp://127.0.0.1:${(socket.address() as AddressInfo).port}`;
  return Object.assign(mail, { url, stop: () => server.close() });
}

const choosePorts = async () => ({
  web: await freePort(),
  api: await freePort(),
  monitor: await freePort(),
});

/** All that it starts is stopped by disposing of `running`. */
export async function startTwoInstances(running: AsyncDisposableStack) {
  const keep = async <Thing extends { stop(): unknown }>(starting: Promise<Thing>) =>
    running.adopt(await starting, async (thing) => void (await thing.stop()));
  const [store, postgres] = await Promise.all([keep(startSeaweed()), keep(startPostgres())]);

  const [one, two, apiPort] = [await choosePorts(), await choosePorts(), await freePort()];
  const nginx = await keep(
    startNginx('nginx-cluster.conf', {
      '10.0.0.11:4321': `127.0.0.1:${one.web}`,
      '10.0.0.12:4321': `127.0.0.1:${two.web}`,
      '10.0.0.11:4322': `127.0.0.1:${one.api}`,
      '10.0.0.12:4322': `127.0.0.1:${two.api}`,
      '10.0.0.1:4320': `127.0.0.1:${apiPort}`,
      '10.0.0.11': '127.0.0.1',
      '10.0.0.12': '127.0.0.1',
    }),
  );
  const everywhere = { SITE_URL: nginx.origin, TRUSTED_PROXIES: '127.0.0.1', RATE_LIMITS: 'on' };
  const settings = {
    ...everywhere,
    ...ADMIN,
    ...store.settings,
    DATABASE_URL: postgres.url,
    SECRET_KEY: 'the one key that every process of this site has',
    DISK_RESERVE_MB: '0',
  };

  async function start(roles: string, own: Record<string, string>) {
    const server = await startServer(own, ['--role', roles]);
    return running.adopt(server, async () => void (await server.stop('SIGKILL')));
  }

  async function startInstance(ports: typeof one) {
    const mail = await keep(startMailServer());
    const own = { ...settings, SMTP_URL: mail.url };
    const [DATA_DIR, webFolder] = ['api', 'web'].map((name) =>
      running.adopt(temporaryFolder(name), (folder) =>
        rmSync(folder, { recursive: true, force: true }),
      ),
    );
    // As if the two had run different builds before.
    const build = join(webFolder, 'builds', '0'.repeat(16));
    mkdirSync(build, { recursive: true });
    writeFileSync(join(build, `only-on-${ports.web}.js`), 'export {};');
    const startApi = () => start('api,live', { ...own, DATA_DIR, PORT: String(ports.api) });
    const API_URL = `http://127.0.0.1:${apiPort}`;
    const [web, api, worker] = await Promise.all([
      start('web', { ...everywhere, API_URL, DATA_DIR: webFolder, PORT: String(ports.web) }),
      startApi(),
      start('worker', { ...own, MONITOR_PORT: String(ports.monitor) }),
    ]);
    const monitorOrigin = `http://127.0.0.1:${ports.monitor}`;
    return { web, api, worker, mail, startApi, monitorOrigin };
  }

  // All at once, on an empty database.
  const instances = await Promise.all([startInstance(one), startInstance(two)]);
  const client = new pg.Client({ connectionString: postgres.url });
  await client.connect();
  running.defer(() => client.end());
  const standsBy = ({ api }: (typeof instances)[0]) => Number(api.output().includes('stands by'));
  const [carrier, standby] = instances.toSorted((a, b) => standsBy(a) - standsBy(b));

  return {
    nginx,
    settings,
    apiUrl: `http://127.0.0.1:${apiPort}`,
    /** The instance that won the live lease. */
    carrier,
    standby,
    rows: async (query: string) => (await client.query(query)).rows,
  };
}
