import type { Feature } from '../platform/http/route.ts';

export const dashboard: Feature = { name: 'Dashboard', routes: [] };
