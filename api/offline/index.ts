import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const offline: Feature = { name: 'Offline', routes };
