import type { Feature } from '../platform/http/route.ts';

export const moveOut: Feature = { name: 'Moving out', routes: [] };
