import type { Feature } from '../platform/http/route.ts';

export const search: Feature = { name: 'Search', routes: [] };
