import { z } from '@hono/zod-openapi';
import { episodeSchema } from '../episodes/index.ts';
import { reference } from '../platform/http/fields.ts';
import { tableQuery } from '../platform/http/table.ts';
import { postSchema } from '../posts/index.ts';
import { programSchema } from '../programs/index.ts';

const MAX_BULK_ROWS = 100;

const named = z.object({ id: z.string(), title: z.string() });

export const programRowSchema = programSchema
  .pick({
    id: true,
    title: true,
    kind: true,
    cover: true,
    status: true,
    status_reason: true,
    permissions: true,
    follower_count: true,
    updated_at: true,
  })
  .extend({ episode_count: z.int().describe('Drafts and scheduled ones too.'), downloads: z.int() })
  .openapi('DashboardProgram');

export const episodeRowSchema = episodeSchema
  .pick({
    id: true,
    title: true,
    cover: true,
    status: true,
    duration_seconds: true,
    is_outside: true,
    like_count: true,
    comment_count: true,
  })
  .extend({
    program: named,
    date: z.iso.datetime().describe('When it comes or came out, or else when it was made.'),
    downloads: z.int(),
  })
  .openapi('DashboardEpisode');

export const postRowSchema = postSchema
  .pick({ id: true, title: true, summary: true, created_at: true })
  .extend({ updated_at: z.iso.datetime() })
  .openapi('DashboardPost');

export const programTableQuery = tableQuery([
  'updated',
  'title',
  'episodes',
  'followers',
  'downloads',
]).extend({
  kind: programSchema.shape.kind.optional(),
  status: programSchema.shape.status.optional(),
});

export const episodeTableQuery = tableQuery([
  'date',
  'title',
  'status',
  'downloads',
  'likes',
  'comments',
]).extend({ program_id: reference.optional(), status: episodeSchema.shape.status.optional() });

export const postTableQuery = tableQuery(['created', 'updated', 'title']);

export const bulkBody = z.object({
  ids: z.array(reference).min(1).max(MAX_BULK_ROWS, `Choose at most ${MAX_BULK_ROWS} at a time`),
});

export const bulkResultSchema = z
  .object({
    done: z.array(z.string()).describe('The ids that are now as asked.'),
    refused: z.array(z.object({ id: z.string(), status: z.int(), detail: z.string() })),
  })
  .openapi('BulkResult');

const concernSchema = z.object({
  kind: z.string(),
  tone: z.enum(['error', 'warning', 'info']),
  title: z.string(),
  detail: z.string(),
  fix: z.object({ label: z.string(), path: z.string().describe('A page of the site.') }),
});

export const overviewSchema = z
  .object({
    program_count: z.int(),
    attention: z.array(concernSchema).describe('The most urgent first.'),
    next_show: z
      .object({ program: named, starts_at: z.iso.datetime(), ends_at: z.iso.datetime() })
      .nullable(),
    comments: z.array(
      z.object({
        id: z.string(),
        thread_id: z.string(),
        episode: named,
        author_name: z.string(),
        body: z.string(),
        created_at: z.iso.datetime(),
      }),
    ),
  })
  .openapi('DashboardOverview');

export type ProgramRow = z.infer<typeof programRowSchema>;
export type EpisodeRow = z.infer<typeof episodeRowSchema>;
export type PostRow = z.infer<typeof postRowSchema>;
export type ProgramTableQuery = z.output<typeof programTableQuery>;
export type EpisodeTableQuery = z.output<typeof episodeTableQuery>;
export type PostTableQuery = z.output<typeof postTableQuery>;
export type BulkResult = z.infer<typeof bulkResultSchema>;
export type Concern = z.infer<typeof concernSchema>;
export type Overview = z.infer<typeof overviewSchema>;
