import type { Feature } from '../platform/http/route.ts';

export const posts: Feature = { name: 'Posts', routes: [] };
