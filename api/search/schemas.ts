import { z } from '@hono/zod-openapi';
import { userSchema } from '../accounts/index.ts';
import { episodeSchema } from '../episodes/index.ts';
import { pageQuery } from '../platform/http/pagination.ts';
import { programSchema } from '../programs/index.ts';

export const CURSOR = /^(after|before)_(\d)_(\d{1,16})$/;

const typeSchema = z.enum(['episode', 'program', 'user', 'post']);

export const searchQuery = pageQuery.extend({
  q: z.string().max(200).describe('Words, or their beginnings. Nothing in it is an operator.'),
  type: typeSchema.optional(),
  cursor: z.string().regex(CURSOR).optional(),
});

const segmentSchema = z.object({ text: z.string(), is_match: z.boolean() }).openapi('Segment');

const hitSchema = z.object({
  id: z.string(),
  title: z.string(),
  path: z.string().describe('Its page on the site.'),
  title_segments: z.array(segmentSchema).describe('The title as plain text, cut at the matches.'),
  excerpt_segments: z.array(segmentSchema).describe('The same for a few lines of its text.'),
});

const spokenSchema = z
  .object({ start_seconds: z.number().nullable(), speaker: z.string().nullable() })
  .nullable()
  .describe('Set when the excerpt is from the transcript: when it is said, and by whom.');

const postCardSchema = z.object({
  author: userSchema,
  picture: z.array(z.object({ width: z.int(), path: z.string() })).nullable(),
  created_at: z.iso.datetime(),
});

export const resultSchema = z
  .discriminatedUnion('type', [
    hitSchema.extend({ type: z.literal('episode'), episode: episodeSchema, spoken: spokenSchema }),
    hitSchema.extend({ type: z.literal('program'), program: programSchema }),
    hitSchema.extend({ type: z.literal('user'), user: userSchema }),
    hitSchema.extend({ type: z.literal('post'), post: postCardSchema }),
  ])
  .openapi('SearchResult');

export type SearchType = z.infer<typeof typeSchema>;
export type SearchQuery = z.output<typeof searchQuery>;
export type Segment = z.infer<typeof segmentSchema>;
export type SearchResult = z.infer<typeof resultSchema>;
