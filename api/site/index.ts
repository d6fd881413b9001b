import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const site: Feature = { name: 'Site', routes };

export type { Site } from './routes.ts';
export { changeActivity, changeContent, hasAdmin, loadSite, renameSite } from './site.ts';
