import { z } from '@hono/zod-openapi';
import { Problem } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { platformFor } from '../platform/http/visit.ts';
import { MESSAGES } from '../platform/http/validation.ts';
import { finishUpload, receiveUpload } from './accepting.ts';
import { hasFfmpeg } from './ffmpeg/presence.ts';
import { storageUse, storageUseSchema } from './quota.ts';
import { answerTus } from './tus.ts';
import { uploadSchema } from './upload-schema.ts';
import { AUDIO_FILE, cancelUpload } from './uploads.ts';

const TUS_CALLS = [
  { method: 'post', path: '/uploads/resumable', status: 201, summary: 'Start a tus 1.0 upload' },
  { method: 'head', path: '/uploads/resumable/{id}', status: 200, summary: 'How much has arrived' },
  { method: 'patch', path: '/uploads/resumable/{id}', status: 204, summary: 'Send the next piece' },
] as const;

const FORMATS = ['MP3', 'M4A', 'WAV'];
const FFMPEG_FORMATS = ['FLAC', 'ALAC', 'Ogg', 'Opus', 'AIFF', 'video'];

export const routes = [
  route({
    method: 'get',
    path: '/uploads/formats',
    summary: 'The names of the audio formats that this server takes',
    access: 'member',
    response: z.object({ data: z.array(z.string()) }),
    async handle({ platform }) {
      return {
        data: (await hasFfmpeg(platform.config)) ? [...FORMATS, ...FFMPEG_FORMATS] : FORMATS,
      };
    },
  }),
  route({
    method: 'post',
    path: '/uploads',
    summary: 'Upload an audio file. It is kept for a day, until an episode takes it',
    access: 'verified',
    body: z.object({}),
    file: AUDIO_FILE,
    status: 201,
    response: uploadSchema,
    handle({ platform, viewer, file }) {
      if (!file)
        throw new Problem(422, 'Send the audio in a multipart field named "file".', {
          errors: { file: [MESSAGES.required] },
        });
      return receiveUpload(platform, viewer, file);
    },
  }),
  ...TUS_CALLS.map((call) =>
    route({
      ...call,
      rateLimit: call.method === 'post' ? undefined : false,
      access: 'verified',
      handle: ({ platform, viewer, http }) =>
        answerTus(platformFor(platform, http.env), viewer, http.req.raw),
    }),
  ),
  route({
    method: 'post',
    path: '/uploads/resumable/{id}/finish',
    summary: 'Check a resumable upload once all of it has arrived',
    access: 'verified',
    response: uploadSchema,
    handle: ({ platform, viewer, params }) => finishUpload(platform, viewer, params.id),
  }),
  ...(['/uploads/{id}', '/uploads/resumable/{id}'] as const).map((path) =>
    route({
      method: 'delete',
      path,
      summary: 'Cancel an upload, finished or not',
      access: 'member',
      handle: ({ platform, viewer, params }) => cancelUpload(platform, viewer, params.id),
    }),
  ),
  route({
    method: 'get',
    path: '/user/storage',
    summary: 'How much of my quota is used',
    access: 'member',
    response: storageUseSchema,
    handle: ({ platform, viewer }) => storageUse(platform, viewer),
  }),
];
