import { collectDefaultMetrics, Counter, Histogram, Registry } from '@prometheus-io/client';
import type { Backend } from '../backend.ts';
import { watchBackend } from './gauges.ts';

const BUCKETS_SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10];
const METHODS = new Set(['GET', 'HEAD', 'POST', 'PATCH', 'DELETE']);

export function createMetrics(backend: Backend | undefined) {
  const register = new Registry();
  collectDefaultMetrics({ register });
  const refresh = backend && watchBackend(backend, register);

  const requests = new Counter({
    name: 'skywave_http_requests_total',
    help: 'Requests that have ended.',
    labelNames: ['method', 'route', 'status'],
    registers: [register],
  });
  const durations = new Histogram({
    name: 'skywave_http_request_duration_seconds',
    help: 'From a request to the last byte of its answer.',
    labelNames: ['route'],
    buckets: BUCKETS_SECONDS,
    registers: [register],
  });

  return {
    contentType: register.contentType,

    /** The route is a pattern, never a path, so that visitors cannot make up labels. */
    observe: (method: string, route: string, status: number, seconds: number) => {
      requests.inc({ method: METHODS.has(method) ? method : 'other', route, status });
      durations.observe({ route }, seconds);
    },

    async read() {
      await refresh?.();
      return register.metrics();
    },
  };
}
