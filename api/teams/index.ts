import type { Feature } from '../platform/http/route.ts';

export const teams: Feature = { name: 'Teams', routes: [] };
