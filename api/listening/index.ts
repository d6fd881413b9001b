import type { Feature } from '../platform/http/route.ts';

export const listening: Feature = { name: 'Listening', routes: [] };
