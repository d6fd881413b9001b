import type { Feature } from '../platform/http/route.ts';

export const embeds: Feature = { name: 'Embeds', routes: [] };
