import type { Feature } from '../platform/http/route.ts';

export const personalData: Feature = { name: 'Personal data', routes: [] };
