import type { Feature } from '../platform/http/route.ts';

export const processing: Feature = { name: 'Processing', routes: [] };
