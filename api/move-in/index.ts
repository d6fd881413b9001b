import type { Feature } from '../platform/http/route.ts';

export const moveIn: Feature = { name: 'Moving in', routes: [] };
