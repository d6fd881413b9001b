import { z } from '@hono/zod-openapi';
import { finishUpload } from '../media/index.ts';
import { reference } from '../platform/http/fields.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import {
  audioChangesSchema,
  editAudio,
  getPeaks,
  getProcessing,
  peaksSchema,
  processingSchema,
  replaceAudio,
  restoreAudio,
  retryAudio,
} from '../processing/index.ts';
import { blameUploadField } from './episodes.ts';
import { requireEditableEpisode, requireEpisode } from './queries.ts';

interface TeamCall {
  platform: Platform;
  viewer: Viewer;
  params: { id: string };
}

/** Lets only the team act, and answers with how the audio stands afterwards. */
async function asTeam({ platform, viewer, params }: TeamCall, act?: (id: string) => Promise<void>) {
  await requireEditableEpisode(platform.db, viewer, params.id);
  await act?.(params.id);
  return getProcessing(platform, params.id);
}

const change = { method: 'post', access: 'verified', response: processingSchema } as const;

export const audioRoutes = [
  route({
    method: 'get',
    path: '/episodes/{id}/waveform',
    summary: "The peaks of an episode's audio. Under its `waveform_url` they never change",
    access: 'anyone',
    produces: 'application/json',
    async handle({ platform: { db }, viewer, params, http }) {
      const { status } = await requireEpisode(db, viewer, params.id);
      const peaks = peaksSchema.parse(await getPeaks(db, params.id));
      const isLasting = status === 'published' && http.req.query('v');
      const lifetime = isLasting ? 'max-age=86400' : 'no-cache';
      return Response.json({ peaks }, { headers: { 'cache-control': `private, ${lifetime}` } });
    },
  }),
  route({
    method: 'get',
    path: '/episodes/{id}/processing',
    summary: "An episode's original, loudness and trim, and how far their processing is",
    access: 'member',
    response: processingSchema,
    handle: (call) => asTeam(call),
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing',
    summary: "Trim or level an episode's audio",
    body: audioChangesSchema,
    handle: (call) => asTeam(call, (id) => editAudio(call.platform, id, call.body)),
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing/replace',
    summary: 'Give an episode other audio from an upload. Its guid stays',
    body: z.object({ upload_id: reference }),
    handle: (call) =>
      asTeam(call, async (id) => {
        const { platform, viewer, body } = call;
        const upload = await finishUpload(platform, viewer, body.upload_id).catch(blameUploadField);
        await replaceAudio(platform, id, upload).catch(blameUploadField);
      }),
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing/restore',
    summary: 'Go back to the original as it was uploaded, or to one that was replaced',
    body: z.object({ original_id: reference.optional() }),
    handle: (call) => asTeam(call, (id) => restoreAudio(call.platform, id, call.body.original_id)),
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing/retry',
    summary: 'Try processing that failed again',
    handle: (call) => asTeam(call, (id) => retryAudio(call.platform, id)),
  }),
];
