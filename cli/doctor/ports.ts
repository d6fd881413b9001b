import { once } from 'node:events';
import { createServer } from 'node:net';
import { codeOf } from '../../api/platform/cause.ts';
import type { Config } from '../../api/platform/config.ts';
import { hostAndPort } from '../../api/platform/network.ts';
import type { Role } from '../serve.ts';
import { ask, askSite } from './api.ts';
import { fault, ok, warning, type Findings } from './finding.ts';

interface Port {
  host: string;
  port: number;
  hostSetting: string;
  portSetting: string;
  isOurs(origin: string): Promise<boolean>;
  whenTaken: typeof warning;
}

const OWN_ADDRESSES: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** The code of the error that listening gives, if any. */
async function tryListening({ host, port }: Port) {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, host), 'listening');
    await once(server.close(), 'close');
    return undefined;
  } catch (error) {
    return codeOf(error);
  }
}

async function checkPort(wanted: Port) {
  const { host, port, hostSetting, portSetting } = wanted;
  const name = `${hostAndPort(host, port)} (${portSetting})`;
  const code = await tryListening(wanted);
  if (code === undefined) return ok(`${name} is free.`);
  if (code === 'EACCES')
    return fault(`${name} needs more rights.`, `Choose a ${portSetting} above 1023.`);
  if (code !== 'EADDRINUSE') {
    const remedy = `Set ${hostSetting} to 127.0.0.1, or to 0.0.0.0 for every interface.`;
    return fault(`${host} is not an address of this machine.`, remedy);
  }
  const origin = `http://${hostAndPort(OWN_ADDRESSES[host] ?? host, port)}`;
  if (await wanted.isOurs(origin).catch(() => false))
    return ok(`${name} is held by a running Skywave.`);
  return wanted.whenTaken(
    `${name} is held by another program, or by a Skywave that does not answer.`,
    `Stop it, or choose another ${portSetting}.`,
  );
}

const answersWith = (path: string, sign: string) => async (origin: string) =>
  (await (await ask(origin + path)).text()).includes(sign);

export async function* checkPorts(config: Config, roles: Role[]): Findings {
  const { host, port, monitorPort, live } = config;
  const onHost = { host, hostSetting: 'HOST', whenTaken: fault };
  if (roles.some((role) => role !== 'worker')) {
    const isOurs = async (origin: string) => (await askSite(origin)).site !== undefined;
    yield await checkPort({ ...onHost, port, portSetting: 'PORT', isOurs });
  }
  if (monitorPort) {
    const isOurs = answersWith('/', '/api/health/alive');
    yield await checkPort({ ...onHost, port: monitorPort, portSetting: 'MONITOR_PORT', isOurs });
  }
  if (!roles.includes('live')) return;
  yield await checkPort({
    ...live,
    hostSetting: 'LIVE_HOST',
    portSetting: 'LIVE_PORT',
    isOurs: answersWith('/status-json.xsl', '"server_id":"Skywave"'),
    // The site starts without the default port.
    whenTaken: live.isPortChosen ? fault : warning,
  });
}
