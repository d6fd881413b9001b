import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const site: Feature = { name: 'Site', routes };

export { LOGO_FILES } from './logo.ts';
export { sendMail } from './mail.ts';
export type { Site } from './routes.ts';
export { publicSettings, publicSettingsSchema } from './settings.ts';
export {
  changeActivity,
  changeContent,
  hasAdmin,
  loadSite,
  pageVersionOf,
  setUpSite,
} from './site.ts';
export { getSiteText, type SiteText } from './texts.ts';
