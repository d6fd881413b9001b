import { once } from 'node:events';
import { createServer } from 'node:http';
import { StartError, type Config } from '../../api/platform/config.ts';
import { Problem } from '../../api/platform/http/problem.ts';
import { sendProblem } from '../front-door/send-problem.ts';
import type { Monitor } from './index.ts';

/** A port for monitors alone, and the only one of a process that just runs jobs. */
export async function openMonitorPort({ host, monitorPort }: Config, monitor: Monitor) {
  if (monitorPort === undefined) return;
  const server = createServer((request, response) => {
    const visit = { clientAddress: request.socket.remoteAddress ?? '' };
    if (monitor.answer(request.url?.split('?', 1)[0] ?? '', request, response, visit)) return;
    const detail = 'Ask for /api/health, /api/health/alive or, with METRICS_TOKEN set, /metrics.';
    sendProblem(response, new Problem(404, detail, { headers: { connection: 'close' } }), visit);
  });
  await once(server.listen(monitorPort, host), 'listening').catch(() => {
    throw new StartError(
      `Skywave cannot listen for monitors on ${host}:${monitorPort}. Choose another MONITOR_PORT.`,
    );
  });
}
