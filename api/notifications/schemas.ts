import { z } from '@hono/zod-openapi';
import { userSchema } from '../accounts/index.ts';
import { coverSchema } from '../media/index.ts';
import { flag } from '../platform/http/fields.ts';
import { programStatusSchema } from '../programs/index.ts';

/** Every page of a member's counts them, so counting stops here. */
export const MAX_UNREAD_COUNT = 100;

export const kindSchema = z.enum([
  'episode',
  'live',
  'follower',
  'like',
  'comment',
  'reply',
  'decision',
  'host',
  'report',
]);

export type Kind = z.output<typeof kindSchema>;

export const forEachKind = <Value>(valueOf: (kind: Kind) => Value) =>
  Object.fromEntries(kindSchema.options.map((kind) => [kind, valueOf(kind)])) as Record<
    Kind,
    Value
  >;

const titled = z.object({ id: z.string(), title: z.string() });

export const notificationSchema = z
  .object({
    id: z.string(),
    kind: kindSchema,
    is_read: z.boolean(),
    path: z.string().describe('The page that it leads to.'),
    actor: userSchema.nullable(),
    program: titled.extend({ cover: coverSchema }).nullable(),
    episode: titled.nullable(),
    broadcast: titled.nullable(),
    comment: z.object({ id: z.string(), body: z.string() }).nullable(),
    decision: z.object({ status: programStatusSchema, reason: z.string().nullable() }).nullable(),
    created_at: z.iso.datetime(),
  })
  .openapi('Notification');

export const unreadSchema = z.object({
  unread_count: z.number().describe(`${MAX_UNREAD_COUNT} stands for that many or more.`),
});

export const choicesSchema = z.object(forEachKind(() => z.boolean()));
export const choiceChangesSchema = z.object(forEachKind(() => flag.optional()));

export type Notification = z.output<typeof notificationSchema>;
export type Unread = z.output<typeof unreadSchema>;
export type NotificationChoices = z.output<typeof choicesSchema>;
