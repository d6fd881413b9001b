import { z } from '@hono/zod-openapi';
import { clearable, integer } from '../platform/http/fields.ts';

const mode = z.enum(['draft', 'publish', 'off']);

export const settingsChangesSchema = z
  .object({ mode, max_minutes: integer(1, 720), expire_days: clearable(integer(1, 3650)) })
  .partial();

export const settingsSchema = z
  .object({
    mode,
    max_minutes: z.int().describe('A longer broadcast is split into parts of this length.'),
    expire_days: z.int().nullable().describe('How long a recording is kept unless published.'),
  })
  .openapi('RecordingSettings');

export const statusSchema = z
  .object({
    recordings: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        state: z.enum(['recording', 'processing', 'waiting', 'failed']),
        started_at: z.iso.datetime(),
      }),
    ),
    warnings: z.array(
      z.object({ reason: z.string(), detail: z.string(), created_at: z.iso.datetime() }),
    ),
  })
  .openapi('RecordingStatus');

export const episodeRecordingSchema = z
  .object({
    note: z.string().nullable().describe('What the team should know before publishing it.'),
    expires_at: z.iso.datetime().nullable(),
  })
  .openapi('EpisodeRecording');

export type SettingsChanges = z.output<typeof settingsChangesSchema>;
export type RecordingSettings = z.infer<typeof settingsSchema>;
export type RecordingStatus = z.infer<typeof statusSchema>;
export type EpisodeRecording = z.infer<typeof episodeRecordingSchema>;
