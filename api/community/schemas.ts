import { z } from '@hono/zod-openapi';
import { userSchema } from '../accounts/index.ts';
import { clearable, paragraphs, reference } from '../platform/http/fields.ts';
import { pageQuery } from '../platform/http/pagination.ts';
import { MESSAGES } from '../platform/http/validation.ts';
import { programSchema } from '../programs/index.ts';

const targetType = z.enum(['user', 'program']);

export const relationBody = z.object({
  target_id: reference,
  target_type: targetType,
  relation_type: z.enum(['follow', 'block']).default('follow').describe('Only users are blocked.'),
});

export const relationSchema = z
  .object({
    target_id: z.string(),
    target_type: targetType,
    is_followed: z.boolean(),
    is_blocked: z.boolean(),
    follower_count: z.int(),
  })
  .openapi('Relation');

export const memberQuery = pageQuery.extend({
  user_id: reference.optional().describe('By default, the caller.'),
});

export const followingQuery = memberQuery.extend({ target_type: targetType.optional() });

export const followingSchema = z
  .object({
    target_id: z.string(),
    target_type: targetType,
    user: userSchema.nullable(),
    program: programSchema.nullable(),
  })
  .openapi('Following');

export const likeBody = z.object({ episode_id: reference });

export const likeSchema = z
  .object({ episode_id: z.string(), is_liked: z.boolean(), like_count: z.int() })
  .openapi('Like');

export const statsSchema = z
  .object({
    program_count: z.int(),
    episode_count: z.int(),
    post_count: z.int(),
    liked_count: z.int().describe('Episodes that the member likes.'),
    like_count: z.int().describe("Likes that the member's episodes have."),
    follower_count: z.int(),
    following_count: z.int(),
  })
  .openapi('UserStats');

export const newCommentSchema = z.object({
  episode_id: reference,
  body: paragraphs(2000).refine(Boolean, MESSAGES.required).describe('Plain text.'),
  parent_id: clearable(reference)
    .optional()
    .describe("A reply to a reply joins that one's thread."),
  at_seconds: clearable(z.coerce.number<number | string>().min(0).max(1_000_000))
    .optional()
    .describe('The moment in the audio that it is about.'),
});

export const commentSchema = z
  .object({
    id: z.string(),
    episode_id: z.string(),
    parent_id: z.string().nullable(),
    author: userSchema
      .nullable()
      .describe('Null, with no body, for a removed one that has replies.'),
    body: z.string(),
    at_seconds: z.number().nullable(),
    permissions: z.object({ delete: z.boolean() }),
    created_at: z.iso.datetime(),
  })
  .openapi('Comment');

export const threadSchema = commentSchema
  .extend({ reply_count: z.int(), replies: z.array(commentSchema).describe('Oldest first.') })
  .openapi('Thread');

const reportFields = {
  target_type: z.enum(['episode', 'program', 'user', 'post', 'comment']),
  target_id: reference,
  reason: z.enum(['spam', 'abuse', 'illegal', 'copyright', 'other']),
};

export const newReportSchema = z.object({ ...reportFields, note: paragraphs(1000).optional() });

export const reportSchema = z
  .object({
    ...reportFields,
    id: z.string(),
    target_path: z.string(),
    excerpt: z.string().describe('What it said when it was reported.'),
    note: z.string(),
    reporter: userSchema.nullable(),
    created_at: z.iso.datetime(),
  })
  .openapi('Report');

export type RelationBody = z.output<typeof relationBody>;
export type Relation = z.infer<typeof relationSchema>;
export type Following = z.infer<typeof followingSchema>;
export type Like = z.infer<typeof likeSchema>;
export type UserStats = z.infer<typeof statsSchema>;
export type NewComment = z.output<typeof newCommentSchema>;
export type Comment = z.infer<typeof commentSchema>;
export type Thread = z.infer<typeof threadSchema>;
export type NewReport = z.output<typeof newReportSchema>;
export type Report = z.infer<typeof reportSchema>;
