import { z } from '@hono/zod-openapi';
import { userSchema } from '../accounts/index.ts';
import { flag, line, oneLine, paragraphs, printable, reference } from '../platform/http/fields.ts';
import { pageQuery } from '../platform/http/pagination.ts';

const MAX_BODY_LENGTH = 20_000;

export const newPostSchema = z.object({
  title: line(200),
  body: z.string().overwrite(printable).min(1).max(MAX_BODY_LENGTH).describe('Markdown.'),
  picture_alt: z
    .string()
    .overwrite(oneLine)
    .max(500)
    .optional()
    .describe('What the picture shows, for those who cannot see it.'),
});

export const postChangesSchema = newPostSchema
  .partial()
  .extend({ remove_picture: flag.optional() });

export const previewSchema = z.object({ body: paragraphs(MAX_BODY_LENGTH) });

export const postFilter = pageQuery.extend({
  user_id: reference.optional().describe("Only this member's, by id or handle."),
  role: userSchema.shape.role.optional().describe('`admin` gives the announcements.'),
});

export const postSchema = z
  .object({
    id: z.string(),
    author: userSchema,
    title: z.string(),
    body: z.string().describe('Markdown.'),
    body_html: z.string(),
    summary: z.string().describe('The opening words, as plain text.'),
    picture: z
      .object({
        alt: z.string(),
        width: z.int(),
        height: z.int(),
        url: z.url().describe('Of the largest size.'),
        sizes: z
          .array(z.object({ width: z.int(), path: z.string() }))
          .describe('From small to large.'),
      })
      .nullable(),
    is_announcement: z.boolean().describe('Whether its author is an admin.'),
    permissions: z.object({ edit: z.boolean(), delete: z.boolean() }),
    created_at: z.iso.datetime(),
    edited_at: z.iso.datetime().nullable(),
  })
  .openapi('Post');

export type Post = z.infer<typeof postSchema>;
export type NewPost = z.output<typeof newPostSchema>;
export type PostChanges = z.output<typeof postChangesSchema>;
export type PostFilter = z.output<typeof postFilter>;
