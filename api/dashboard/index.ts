import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const dashboard: Feature = { name: 'Dashboard', routes };

export type { BulkResult, Concern, EpisodeRow, Overview, PostRow, ProgramRow } from './schemas.ts';
