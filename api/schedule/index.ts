import type { Feature } from '../platform/http/route.ts';

export const schedule: Feature = { name: 'Schedule', routes: [] };
