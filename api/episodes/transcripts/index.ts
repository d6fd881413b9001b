import { z } from '@hono/zod-openapi';
import { route } from '../../platform/http/route.ts';
import { transcriptSchema } from './schemas.ts';
import { getTranscript } from './transcript.ts';
import { removeTranscript, replaceTranscript, TRANSCRIPT_FILE } from './upload.ts';

export const transcriptRoutes = [
  route({
    method: 'get',
    path: '/episodes/{id}/transcript',
    summary: "An episode's transcript in paragraphs, and the files that it comes in",
    access: 'anyone',
    response: transcriptSchema,
    handle: ({ platform, viewer, params }) => getTranscript(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/episodes/{id}/transcript',
    summary: "Replace an episode's transcript with a WebVTT, SRT or Podcasting 2.0 JSON file",
    access: 'verified',
    body: z.object({}),
    file: TRANSCRIPT_FILE,
    response: transcriptSchema,
    async handle({ platform, viewer, params, file }) {
      await replaceTranscript(platform, viewer, params.id, file);
      return getTranscript(platform, viewer, params.id);
    },
  }),
  route({
    method: 'delete',
    path: '/episodes/{id}/transcript',
    summary: "Remove an episode's transcript",
    access: 'verified',
    handle: ({ platform, viewer, params }) => removeTranscript(platform.db, viewer, params.id),
  }),
];

export { cutTranscripts } from './cutting.ts';
export type { Transcript } from './schemas.ts';
export type { Reading, Timing } from './paragraphs.ts';
export { readBestFile } from './transcript.ts';
