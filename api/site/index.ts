import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const site: Feature = { name: 'Site', routes };

export { LOGO_FILES, logoSchema } from './logo.ts';
export { sendMail } from './mail.ts';
export type { Site } from './routes.ts';
export { publicSettings } from './settings.ts';
export {
  changeActivity,
  changeContent,
  hasAdmin,
  loadSite,
  pageVersionOf,
  setUpSite,
} from './site.ts';
export { getSiteText, type SiteText } from './texts.ts';
