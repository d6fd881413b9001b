import { z } from '@hono/zod-openapi';
import { route, type Feature } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { createReadiness } from './readiness.ts';

const readinessSchema = z.object({
  status: z.enum(['ok', 'degraded']),
  detail: z.string().optional().describe('What does not work, when degraded.'),
});

export function createMonitoring(platform: Platform) {
  const readiness = createReadiness(platform);
  const routes = [
    route({
      method: 'get',
      path: '/health',
      summary: 'Whether the site is ready',
      access: 'anyone',
      response: readinessSchema,
      handle: readiness.report,
    }),
  ];
  const feature: Feature = { name: 'Monitoring', routes };
  return {
    feature,
    reachesDatabase: readiness.reachesDatabase,
    reachesStore: readiness.reachesStore,
  };
}
