import { z } from '@hono/zod-openapi';
import { route } from '../platform/http/route.ts';
import { hasAdmin, loadSite } from './site.ts';

const siteSchema = z
  .object({
    name: z.string(),
    url: z.url(),
    mail_delivery: z.enum(['smtp', 'outbox']),
    needs_setup: z.boolean(),
    content_version: z.string().describe('Changes whenever anything that guests see does.'),
  })
  .openapi('Site');

export type Site = z.infer<typeof siteSchema>;

export const routes = [
  route({
    method: 'get',
    path: '/health',
    summary: 'Whether the site is ready',
    access: 'anyone',
    response: z.object({ status: z.literal('ok') }),
    async handle({ platform }) {
      await loadSite(platform.db);
      return { status: 'ok' as const };
    },
  }),
  route({
    method: 'get',
    path: '/site',
    summary: "The site's name, address and state",
    access: 'anyone',
    response: siteSchema,
    async handle({ platform: { db, config, mailer } }) {
      const { name, content_version, activity_version } = await loadSite(db);
      return {
        name,
        content_version: `${content_version}.${activity_version}`,
        url: config.siteUrl,
        mail_delivery: mailer.delivery,
        needs_setup: !(await hasAdmin(db)),
      };
    },
  }),
];
