import { z } from '@hono/zod-openapi';
import { coverSchema } from '../media/index.ts';
import { bylineSchema } from '../platform/http/byline.ts';
import {
  clearable,
  flag,
  line,
  paragraphs,
  reference,
  webAddress,
} from '../platform/http/fields.ts';
import { GENRES } from './genres.ts';

const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
const LANGUAGE_TAG = /^([a-z]{2,3})(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/;

export const languageField = z
  .string()
  .trim()
  .toLowerCase()
  .refine((tag) => {
    const language = LANGUAGE_TAG.exec(tag)?.[1];
    return language && languageNames.of(language);
  }, 'Give a language code, such as "en" or "pt-br"')
  .describe('An ISO 639 code, with a region if you like: "en", "pt-br".');

const fields = z.object({
  title: line(255),
  description: paragraphs(4000).optional(),
  genre: z.enum(GENRES).optional(),
  language: languageField.optional(),
  explicit: flag.optional(),
});

export const newProgramSchema = fields.extend({
  kind: z.enum(['hosted', 'radio']).default('hosted'),
});

export const programChangesSchema = fields.partial().extend({
  id: reference,
  author: clearable(line(255)).optional().describe("Null shows the owner's name."),
  website: clearable(webAddress).optional(),
  remove_cover: flag.optional().describe('Go back to a generated cover.'),
});

export const programStatusSchema = z.enum(['pending', 'active', 'suspended']);

export const programSchema = z
  .object({
    id: z.string(),
    guid: z.string(),
    kind: z.enum(['hosted', 'radio', 'podcast']),
    title: z.string(),
    description: z.string().describe('Plain text.'),
    author: z.string().nullable(),
    website: z.string().nullable(),
    genre: z.string(),
    language: z.string(),
    explicit: z.boolean(),
    cover: coverSchema,
    status: programStatusSchema,
    status_reason: z.string().nullable().describe('Given only to the team and admins.'),
    owner: bylineSchema.nullable(),
    permissions: z.object({ edit: z.boolean(), publish: z.boolean() }),
    feed_url: z.url(),
    source_feed_url: z.string().nullable().describe('The outside feed that a podcast mirrors.'),
    has_moved_here: z.boolean().describe('It was a podcast on another host.'),
    episode_count: z.int().describe('Published episodes.'),
    follower_count: z.int().describe('With suspended members, whom the list leaves out.'),
    is_followed: z.boolean().describe('By the caller.'),
    created_at: z.iso.datetime(),
    updated_at: z.iso.datetime(),
  })
  .openapi('Program');

export type NewProgram = z.output<typeof newProgramSchema>;
export type ProgramChanges = z.output<typeof programChangesSchema>;
export type Program = z.infer<typeof programSchema>;
