import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const schedule: Feature = { name: 'Schedule', routes };

export type { Schedule, ScheduleChanges, Show, Slot } from './schemas.ts';
export { nextShowOf, scheduledPrograms } from './shows.ts';
