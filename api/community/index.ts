import type { Feature } from '../platform/http/route.ts';

export const community: Feature = { name: 'Community', routes: [] };
