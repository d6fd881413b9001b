import { z } from '@hono/zod-openapi';
import { checkSchema } from '../platform/checklist.ts';
import { route } from '../platform/http/route.ts';
import { APPLE_CATEGORIES } from './categories.ts';
import { checkReadiness } from './readiness/index.ts';
import { categorySchema, settingsChangesSchema, settingsSchema } from './schemas.ts';
import { changeSettings, getSettings } from './settings.ts';

export const settingsRoutes = [
  route({
    method: 'get',
    path: '/categories',
    summary: "Apple Podcasts' categories and subcategories",
    access: 'anyone',
    response: z.object({ data: z.array(categorySchema) }),
    handle: () => ({ data: APPLE_CATEGORIES }),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/feed-settings',
    summary: "What a program's feed says of the show, for its owner",
    access: 'member',
    response: settingsSchema,
    handle: ({ platform, viewer, params }) => getSettings(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/feed-settings',
    summary: 'Change the feed settings that are given, and keep the rest',
    access: 'verified',
    body: settingsChangesSchema,
    response: settingsSchema,
    handle: ({ platform, viewer, params, body }) =>
      changeSettings(platform, viewer, params.id, body),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/readiness',
    summary: 'Whether Apple Podcasts and Spotify would accept the feed, and what to fix',
    access: 'member',
    response: z.object({ data: z.array(checkSchema) }),
    handle: async ({ platform, viewer, params }) => ({
      data: await checkReadiness(platform, viewer, params.id),
    }),
  }),
];
