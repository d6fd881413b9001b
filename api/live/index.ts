import type { Feature } from '../platform/http/route.ts';

export const live: Feature = { name: 'Live', routes: [] };
