import { route } from '../../platform/http/route.ts';
import { transcriptSchema } from './schemas.ts';
import { getTranscript } from './transcript.ts';

export const transcriptRoutes = [
  route({
    method: 'get',
    path: '/episodes/{id}/transcript',
    summary: "An episode's transcript in paragraphs, and the files that it comes in",
    access: 'anyone',
    response: transcriptSchema,
    handle: ({ platform, viewer, params }) => getTranscript(platform, viewer, params.id),
  }),
];

export type { Transcript } from './schemas.ts';
