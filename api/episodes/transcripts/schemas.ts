import { z } from '@hono/zod-openapi';

/** The best to read from comes first. */
export const FORMATS = ['vtt', 'json', 'srt', 'html', 'text', 'other'] as const;

const cueSchema = z
  .object({
    start_seconds: z.number().nullable(),
    speaker: z.string().nullable(),
    text: z.string().describe('A paragraph of plain text.'),
  })
  .openapi('TranscriptCue');

export const transcriptSchema = z
  .object({
    state: z
      .enum(['ready', 'none', 'waiting', 'unreadable'])
      .describe('"waiting" while a file has still to be copied from an outside host.'),
    language: z.string(),
    cues: z.array(cueSchema),
    is_shortened: z.boolean().describe('The file goes on past the last cue.'),
    files: z.array(
      z.object({
        url: z.string(),
        format: z.enum(FORMATS),
        language: z.string().nullable(),
        is_copied: z.boolean(),
      }),
    ),
  })
  .openapi('Transcript');

export type Format = (typeof FORMATS)[number];
export type Cue = z.infer<typeof cueSchema>;
export type Transcript = z.infer<typeof transcriptSchema>;
