import type { Feature } from '../platform/http/route.ts';

export const push: Feature = { name: 'Push', routes: [] };
