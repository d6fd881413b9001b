import { StartError, type Config } from '../api/platform/config.ts';
import { createLog } from '../api/platform/log.ts';
import { openBackend, type Backend } from './backend.ts';
import { composeBanner } from './banner.ts';
import { localApi, remoteApi } from './front-door/api-link.ts';
import { frontDoor } from './front-door/index.ts';
import { listen } from './front-door/listen.ts';
import { loadBuiltPages } from './front-door/pages.ts';
import { openMonitor } from './monitor/index.ts';
import { openMonitorPort } from './monitor/port.ts';
import { openLive } from './open-live.ts';
import { outliveFaults, stopOnSignal } from './shutdown.ts';

const ROLES = ['web', 'api', 'worker', 'live'] as const;
export type Role = (typeof ROLES)[number];

/** By default a process does everything, or with `API_URL` only the pages. */
export function chooseRoles(asked: string | undefined, { apiUrl }: Config): Role[] {
  const names = asked?.split(',').map((name) => name.trim()) ?? (apiUrl ? ['web'] : [...ROLES]);
  const roles = ROLES.filter((role) => names.includes(role));
  if (roles.length < new Set(names).size) {
    throw new StartError(`--role takes any of ${ROLES.join(', ')}, joined by commas.`);
  }
  if (roles.includes('web') && !roles.includes('api') && !apiUrl) {
    throw new StartError('The web role needs the api role beside it, or API_URL.');
  }
  if (roles.includes('live') && !roles.includes('api')) {
    throw new StartError('The live role needs the api role beside it, which serves its listeners.');
  }
  return roles;
}

interface Options {
  roles: Role[];
  /** Runs once the data is open, before any visitor is let in. */
  prepare?: (backend: Backend) => Promise<void>;
}

export async function serve(config: Config, { roles, prepare }: Options) {
  const log = createLog(config);
  const [backend, pages] = await Promise.all([
    roles.some((role) => role !== 'web') ? openBackend(config, log) : undefined,
    roles.includes('web') ? loadBuiltPages(config, log) : undefined,
  ]);
  if (backend) await prepare?.(backend);

  const ownApi = roles.includes('api') ? backend : undefined;
  const api = ownApi ? localApi(ownApi) : pages && remoteApi(config.apiUrl ?? '', log);
  const monitor = await openMonitor(config, { backend, api });
  const door = api && frontDoor({ config, log, api, pages, monitor });
  // Requests wait for the rest of the start, so that any answer means that the site is ready.
  const started = Promise.withResolvers<undefined>();
  const server =
    door && (await listen(config, (...call) => void started.promise.then(() => door(...call))));
  await openMonitorPort(config, monitor);
  // Only once the port is ours, which shows that whoever had it before has ended.
  const liveNote = ownApi && roles.includes('live') ? await openLive(ownApi) : undefined;
  const banner = api
    ? await composeBanner(config, ownApi, liveNote)
    : 'The Skywave worker is running.';
  if (roles.includes('worker')) backend?.worker.start();

  backend?.platform.scratch.keepTidy(log);

  outliveFaults(log);
  stopOnSignal(log, async () => {
    monitor.noteStopping();
    // Streams never end by themselves, so they go first.
    await backend?.live.close();
    await server?.close();
    await backend?.close();
  });
  started.resolve(undefined);
  console.log(banner);
}
