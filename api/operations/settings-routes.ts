import { z } from '@hono/zod-openapi';
import { route } from '../platform/http/route.ts';
import { invite, revokeInvitations } from './invitations.ts';
import { LOGO_FILE } from './logo.ts';
import { settingsChangesSchema, settingsSchema } from './schemas.ts';
import { changeSettings, getSettings } from './settings.ts';

export const settingsRoutes = [
  route({
    method: 'get',
    path: '/admin/settings',
    summary: "The site's settings",
    access: 'admin',
    response: settingsSchema,
    handle: ({ platform }) => getSettings(platform),
  }),
  route({
    method: 'post',
    path: '/admin/settings',
    summary: "Change the site's settings or logo. What is left out stays",
    access: 'admin',
    body: settingsChangesSchema,
    file: LOGO_FILE,
    response: settingsSchema,
    handle: ({ platform, viewer, body, file }) => changeSettings(platform, viewer, body, file),
  }),
  route({
    method: 'post',
    path: '/admin/invitations',
    summary: 'Make a link with which one person can register, even while registration is closed',
    access: 'admin',
    status: 201,
    response: z.object({ token: z.string(), url: z.url() }),
    handle: ({ platform, viewer }) => invite(platform, viewer),
  }),
  route({
    method: 'delete',
    path: '/admin/invitations',
    summary: 'Revoke all such links that are still unused',
    access: 'admin',
    handle: ({ platform, viewer }) => revokeInvitations(platform.db, viewer),
  }),
];
