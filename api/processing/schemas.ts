import { z } from '@hono/zod-openapi';
import { flag } from '../platform/http/fields.ts';

const seconds = z
  .number()
  .min(0)
  .overwrite((value) => Math.round(value * 1000) / 1000);

export const peaksSchema = z.array(z.int()).describe('400 even steps, from 0 to 100.');

export const audioChangesSchema = z.object({
  start_seconds: seconds.optional().describe("In the original's time."),
  end_seconds: seconds.nullable().optional().describe("Null for the original's end."),
  is_levelled: flag.optional(),
});

const originalSchema = z.object({
  id: z.string(),
  path: z.string(),
  format: z.string(),
  size_bytes: z.int(),
  duration_seconds: z.number(),
  created_at: z.iso.datetime(),
});

export const processingSchema = z
  .object({
    state: z.enum(['working', 'needs-ffmpeg', 'failed', 'done']),
    fault: z.string().nullable(),
    has_ffmpeg: z.boolean(),
    start_seconds: z.number(),
    end_seconds: z.number().nullable(),
    is_levelled: z.boolean(),
    lufs: z.number().nullable().describe('The loudness of what listeners get.'),
    original: originalSchema.extend({ lufs: z.number().nullable(), peaks: peaksSchema.nullable() }),
    replaced: z.array(originalSchema).describe('Other uploads, newest first.'),
  })
  .openapi('AudioProcessing');

export const audioSettingsSchema = z
  .object({ is_levelled: z.boolean(), has_ffmpeg: z.boolean() })
  .openapi('AudioSettings');

export type AudioChanges = z.output<typeof audioChangesSchema>;
export type AudioProcessing = z.infer<typeof processingSchema>;
export type AudioSettings = z.infer<typeof audioSettingsSchema>;
