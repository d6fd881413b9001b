import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const listening: Feature = { name: 'Listening', routes };

export type { BriefEpisode, Listening, ListeningChanges, Position } from './schemas.ts';
