import { z } from '@hono/zod-openapi';
import { coverSchema } from '../media/index.ts';
import {
  clearable,
  flag,
  integer,
  line,
  paragraphs,
  reference,
  time,
} from '../platform/http/fields.ts';
import { pageQuery } from '../platform/http/pagination.ts';

const statusSchema = z.enum(['draft', 'scheduled', 'published']);

/** Some shows number their episodes by date. */
const MAX_NUMBER = 2 ** 31 - 1;

const personSchema = z
  .object({
    name: z.string(),
    role: z.string().nullable(),
    group: z.string().nullable(),
    url: z.string().nullable(),
    image_url: z.string().nullable(),
  })
  .openapi('Person');

const fields = z.object({
  title: line(255),
  description: paragraphs(100_000).optional().describe('Show notes, in Markdown.'),
  season: clearable(integer(0, MAX_NUMBER)).optional(),
  number: clearable(integer(0, MAX_NUMBER)).optional(),
  explicit: flag.optional(),
  status: statusSchema.optional(),
  published_at: clearable(time)
    .optional()
    .describe('When a scheduled episode comes out. For a published one, a past date to show.'),
});

export const newEpisodeSchema = fields.extend({ program_id: reference, upload_id: reference });

export const episodeChangesSchema = fields.partial().extend({
  id: reference,
  remove_cover: flag.optional().describe("Go back to the program's cover."),
});

export const episodeFilterSchema = pageQuery.extend({
  program_id: reference.optional(),
  user_id: reference.optional(),
  status: statusSchema.optional(),
});

export const episodeSchema = z
  .object({
    id: z.string(),
    guid: z.string(),
    program_id: z.string(),
    program: z.object({ id: z.string(), title: z.string(), language: z.string() }),
    title: z.string(),
    description: z.string().describe('Markdown.'),
    description_html: z.string(),
    summary: z.string().describe('The opening words, as plain text.'),
    season: z.int().nullable(),
    number: z.int().nullable(),
    explicit: z.boolean(),
    cover: coverSchema,
    has_own_cover: z.boolean(),
    status: statusSchema,
    published_at: z.iso.datetime().nullable(),
    episode_type: z.enum(['full', 'trailer', 'bonus']),
    persons: z.array(personSchema),
    duration_seconds: z.number().nullable().describe('Null where an outside feed does not tell.'),
    is_outside: z.boolean().describe("The audio is on an outside feed's host."),
    audio_url: z.url(),
    audio_path: z.string().describe('`audio_url`, relative to the site unless it is outside.'),
    audio_type: z.string(),
    audio_size_bytes: z.int().nullable(),
    audio_state: z
      .enum(['ready', 'encoding', 'failed', 'site-only'])
      .describe(
        'A file that is not MP3 or M4A joins the feed only when encoded as MP3. ' +
          'One that waits for ffmpeg to be installed is "site-only".',
      ),
    play_path: z.string().describe('`audio_path`, or the same sound in a file that starts sooner.'),
    data_saver: z
      .object({ path: z.string(), url: z.url(), type: z.string(), size_bytes: z.int() })
      .nullable()
      .describe('The same sound at about 32 kb/s. Ask `canPlayType` about its `type` first.'),
    waveform_url: z.url().nullable().describe('JSON with 400 `peaks`, from 0 to 100.'),
    chapters_url: z.url().nullable().describe('Podcasting 2.0 JSON, if it has chapters.'),
    has_transcript: z.boolean(),
    permissions: z.object({ edit: z.boolean() }),
    is_liked: z.boolean().describe('By the caller.'),
    like_count: z.int().describe('With suspended members, whom the list leaves out.'),
    comment_count: z.int().describe('Likewise.'),
    created_at: z.iso.datetime(),
    updated_at: z.iso.datetime(),
  })
  .openapi('Episode');

export type NewEpisode = z.output<typeof newEpisodeSchema>;
export type EpisodeChanges = z.output<typeof episodeChangesSchema>;
export type EpisodeFilter = z.output<typeof episodeFilterSchema>;
export type Episode = z.infer<typeof episodeSchema>;
export type Person = z.infer<typeof personSchema>;
