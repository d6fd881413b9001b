import { z } from '@hono/zod-openapi';
import { finishUpload, hasFfmpeg } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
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
import { chaptersIn } from './chapters/index.ts';
import { editEpisode } from './editing.ts';
import { blameUploadField } from './episodes.ts';
import { requireEditableEpisode, requireEpisode } from './queries.ts';

interface TeamCall {
  platform: Platform;
  viewer: Viewer;
  params: { id: string };
}

/** Makes the change as the team, and answers with how the audio stands afterwards. */
async function asTeam(
  { platform, viewer, params: { id } }: TeamCall,
  what: string,
  act: (trx: Database, id: string) => Promise<void>,
) {
  await editEpisode(platform.db, viewer, { id, what }, (trx) => act(trx, id));
  return getProcessing(platform, id);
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
    async handle({ platform, viewer, params }) {
      await requireEditableEpisode(platform.db, viewer, params.id);
      return getProcessing(platform, params.id);
    },
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing',
    summary: "Trim or level an episode's audio",
    body: audioChangesSchema,
    async handle(call) {
      const canEdit = await hasFfmpeg(call.platform.config);
      return asTeam(call, 'Trim or loudness', (trx, id) => editAudio(trx, id, call.body, canEdit));
    },
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing/replace',
    summary: 'Give an episode other audio from an upload. Its guid stays',
    body: z.object({ upload_id: reference }),
    async handle(call) {
      const { platform, viewer, params, body } = call;
      await requireEditableEpisode(platform.db, viewer, params.id);
      const upload = await finishUpload(platform, viewer, body.upload_id).catch(blameUploadField);
      return asTeam(call, 'Audio replaced', (trx, id) =>
        replaceAudio(trx, id, upload, chaptersIn(upload, id)).catch(blameUploadField),
      );
    },
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing/restore',
    summary: 'Go back to the original as it was uploaded, or to one that was replaced',
    body: z.object({ original_id: reference.optional() }),
    handle: (call) =>
      asTeam(call, 'Original restored', (trx, id) => restoreAudio(trx, id, call.body.original_id)),
  }),
  route({
    ...change,
    path: '/episodes/{id}/processing/retry',
    summary: 'Try processing that failed again',
    handle: (call) => asTeam(call, 'Processing retried', retryAudio),
  }),
];
