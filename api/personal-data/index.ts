import { z } from '@hono/zod-openapi';
import { passwordField, requireUser } from '../accounts/index.ts';
import { setAuthCookie } from '../platform/http/credentials.ts';
import { route, type Feature } from '../platform/http/route.ts';
import { platformFor } from '../platform/http/visit.ts';
import { deleteOwnAccount } from './deletion.ts';
import { deletionPlanSchema, planDeletion } from './deletion-plan.ts';
import { sendDownload } from './download/index.ts';

const routes = [
  route({
    method: 'get',
    path: '/user/data.zip',
    summary: 'My data as JSON, with my pictures',
    access: 'member',
    produces: 'application/zip',
    handle: ({ platform, viewer, http }) =>
      sendDownload(http.req.raw, platformFor(platform, http.env), viewer),
  }),
  route({
    method: 'get',
    path: '/user/deletion',
    summary: 'What deleting my account would take with it, and what stands in the way',
    access: 'member',
    response: deletionPlanSchema,
    handle: async ({ platform: { db }, viewer }) =>
      planDeletion(db, await requireUser(db, viewer.id)),
  }),
  route({
    method: 'post',
    path: '/user/delete',
    summary: 'Delete my account, with the programs that are mine alone',
    access: 'member',
    body: z.object({ password: passwordField }),
    async handle({ platform, viewer, body, http }) {
      await deleteOwnAccount(platform, viewer, body.password);
      setAuthCookie(http, platform.config, null);
    },
  }),
];

export const personalData: Feature = { name: 'Personal data', routes };

export { deleteAccount } from './deletion.ts';
export { deletionPlanSchema, planDeletion, type DeletionPlan } from './deletion-plan.ts';
