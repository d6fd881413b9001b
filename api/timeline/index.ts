import type { Feature } from '../platform/http/route.ts';

export const timeline: Feature = { name: 'Timeline', routes: [] };
