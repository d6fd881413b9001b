import type { Feature } from '../platform/http/route.ts';

export const recordings: Feature = { name: 'Recordings', routes: [] };
