import { z } from '@hono/zod-openapi';
import { flag, reference } from '../platform/http/fields.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { HOUR_MS } from '../platform/units.ts';
import { authorizeEdit, requireProgramPermission } from '../programs/index.ts';
import { cancelMove, checkRedirect, compareNow, cutOver, retryCopies, startMove } from './move.ts';
import { planMove } from './plan.ts';
import { requireMove, requireSource } from './queries.ts';
import { moveSchema, planSchema } from './schemas.ts';
import { describeMove } from './status.ts';

/** Every step makes this server ask the old host. */
const STEPS = { name: 'move-in', hits: 120, windowMs: HOUR_MS };

interface Call {
  platform: Platform;
  viewer: Viewer;
  params: { id: string };
}

async function admit({ platform, viewer, params: { id } }: Call) {
  await requireProgramPermission(platform.db, viewer, id, 'edit');
  await requireSource(platform.db, id);
  await spendAttempt(platform, STEPS, id);
}

/** An admin's step goes in the audit log if it has a name, and only once it has worked. */
async function takeStep(
  call: Call,
  step: (platform: Platform, id: string) => Promise<unknown>,
  name?: string,
) {
  const { platform, viewer, params } = call;
  await admit(call);
  await step(platform, params.id);
  if (name) await authorizeEdit(platform.db, viewer, params.id, name);
  return describeMove(platform, params.id);
}

export const routes = [
  route({
    method: 'get',
    path: '/programs/{id}/move-in',
    summary: 'How far the move of a podcast to this site has come, for its owner',
    access: 'member',
    response: moveSchema,
    async handle({ platform, viewer, params }) {
      await requireProgramPermission(platform.db, viewer, params.id, 'edit');
      return describeMove(platform, params.id);
    },
  }),
  route({
    method: 'get',
    path: '/programs/{id}/move-in/plan',
    summary: 'What a move would take, and what stands in its way. It reads the old feed',
    access: 'member',
    response: planSchema,
    async handle(call) {
      await admit(call);
      return planMove(call.platform, call.params.id);
    },
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-in',
    summary: 'Start copying the show, in the background',
    access: 'verified',
    status: 202,
    response: moveSchema,
    handle: (call) => takeStep(call, startMove, 'Move started'),
  }),
  route({
    method: 'delete',
    path: '/programs/{id}/move-in',
    summary: 'Cancel the move before its cut-over, and remove the copied audio',
    access: 'member',
    response: moveSchema,
    handle: (call) => takeStep(call, cancelMove, 'Move cancelled'),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-in/retry',
    summary: 'Try one failed episode again, or all of them',
    access: 'verified',
    body: z.object({ episode_id: reference.optional() }),
    response: moveSchema,
    handle: (call) =>
      takeStep(call, (platform, id) => retryCopies(platform, id, call.body.episode_id)),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-in/comparison',
    summary: 'Read the old feed again, and compare the show with it',
    access: 'verified',
    response: moveSchema,
    handle: (call) => takeStep(call, compareNow),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-in/redirect-check',
    summary: 'See whether the old address redirects here. If it does, that makes the cut-over',
    access: 'verified',
    response: moveSchema,
    handle: (call) =>
      takeStep(call, async (platform, id) => {
        await requireMove(platform.db, id);
        await checkRedirect(platform, id);
      }),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-in/cut-over',
    summary: 'Read the old feed a last time, and make the show a hosted one',
    access: 'verified',
    body: z.object({
      accept_incomplete: flag
        .default(false)
        .describe('Go on although audio is still at the old host, or episodes may be missing.'),
    }),
    response: moveSchema,
    handle: (call) =>
      takeStep(
        call,
        (platform, id) => cutOver(platform, id, call.body.accept_incomplete),
        'Cut over',
      ),
  }),
];
