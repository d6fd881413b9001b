import type { Feature } from '../platform/http/route.ts';

export const analytics: Feature = { name: 'Analytics', routes: [] };
