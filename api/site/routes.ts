import { z } from '@hono/zod-openapi';
import { route } from '../platform/http/route.ts';
import { publicSettings, publicSettingsSchema } from './settings.ts';
import { hasAdmin, loadSite, pageVersionOf } from './site.ts';
import { getSiteText, siteTextSchema } from './texts.ts';

const siteSchema = publicSettingsSchema
  .extend({
    url: z.url(),
    mail_delivery: z.enum(['smtp', 'outbox']),
    outside_downloads: z.boolean().describe("Whether other hosts' audio is passed on."),
    needs_setup: z.boolean(),
    content_version: z.string().describe('Changes whenever anything that guests see does.'),
  })
  .openapi('Site');

export type Site = z.infer<typeof siteSchema>;

export const routes = [
  route({
    method: 'get',
    path: '/site',
    summary: "The site's name, address and state",
    access: 'anyone',
    response: siteSchema,
    async handle({ platform: { db, config, mailer } }) {
      const site = await loadSite(db);
      return {
        ...publicSettings(site),
        content_version: pageVersionOf(site),
        url: config.siteUrl,
        mail_delivery: mailer.delivery,
        outside_downloads: config.outsideDownloads,
        needs_setup: !(await hasAdmin(db)),
      };
    },
  }),
  route({
    method: 'get',
    path: '/site/texts/{name}',
    summary: "The site's own text for `about` or `agreement`",
    access: 'anyone',
    response: siteTextSchema,
    handle: ({ platform, params }) => getSiteText(platform.db, params.name),
  }),
];
