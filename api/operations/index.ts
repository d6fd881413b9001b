import type { Feature } from '../platform/http/route.ts';

export const operations: Feature = { name: 'Operations', routes: [] };
