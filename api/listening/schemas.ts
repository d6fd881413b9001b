import { z } from '@hono/zod-openapi';
import { episodeSchema } from '../episodes/index.ts';
import { flag, reference, time } from '../platform/http/fields.ts';

const MAX_CHANGES = 200;
const MAX_SECONDS = 1_000_000;

const momentOfChange = time.openapi({
  description: "When it happened, by the server's clock. A time in the future counts as now.",
});

const positionChange = z.object({
  episode_id: reference,
  position_seconds: z.number().min(0).max(MAX_SECONDS),
  is_played: flag.default(false),
  listened_at: momentOfChange,
});

const queueChange = z.object({
  episode_id: reference,
  rank: z.number().nullable().openapi({ description: 'The lowest plays first. Null removes.' }),
  changed_at: momentOfChange,
});

export const changesBody = z.object({
  member_id: reference.optional().openapi({
    description: 'Whose listening this is. If someone else has signed in since, the answer is 409.',
  }),
  positions: z.array(positionChange).max(MAX_CHANGES).default([]),
  queue: z.array(queueChange).max(MAX_CHANGES).default([]),
});

export const stateQuery = z.object({
  since: time.optional().openapi({
    description: 'The `server_time` of an earlier answer, to leave out the positions it had.',
  }),
});

/** What a player needs. Every device asks for these as its first page opens. */
export const briefEpisodeSchema = episodeSchema
  .pick({
    id: true,
    program_id: true,
    program: true,
    title: true,
    cover: true,
    duration_seconds: true,
    play_path: true,
    data_saver: true,
    chapters_url: true,
    has_transcript: true,
  })
  .openapi('BriefEpisode');

const positionSchema = z
  .object({
    episode_id: z.string(),
    position_seconds: z.number(),
    is_played: z.boolean(),
    listened_at: z.iso.datetime(),
  })
  .openapi('Position');

export const unfinishedSchema = z.object({ data: z.array(briefEpisodeSchema) });

export const savedSchema = z.object({
  positions: z.array(positionSchema).openapi({ description: 'What now holds for those sent.' }),
});

export const stateSchema = z
  .object({
    member_id: z.string(),
    server_time: z.iso.datetime(),
    positions: z.array(positionSchema),
    queue: z.array(z.object({ rank: z.number(), episode: briefEpisodeSchema })),
    unfinished: z.array(briefEpisodeSchema),
  })
  .openapi('Listening');

export type Changes = z.output<typeof changesBody>;
export type ListeningChanges = z.input<typeof changesBody>;
export type BriefEpisode = z.infer<typeof briefEpisodeSchema>;
export type Position = z.infer<typeof positionSchema>;
export type Listening = z.infer<typeof stateSchema>;
