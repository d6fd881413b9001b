import { z } from '@hono/zod-openapi';
import type { Selectable } from 'kysely';
import { pictureSizes } from '../media/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { flag, line, paragraphs } from '../platform/http/fields.ts';
import { MESSAGES } from '../platform/http/validation.ts';
import { isoTime } from '../platform/units.ts';

export type UserRow = Selectable<Tables['users']>;

const FORBIDDEN_IN_HANDLE = /[^a-z0-9_-]/u;

export const handleField = z
  .string()
  .trim()
  .toLowerCase()
  .min(3)
  .max(30)
  .superRefine((handle, context) => {
    const character = FORBIDDEN_IN_HANDLE.exec(handle)?.[0];
    if (character) context.addIssue(MESSAGES.character(character === ' ' ? 'space' : character));
  })
  .describe('The public handle: letters, digits, "_" and "-".');

export const emailField = z.string().trim().toLowerCase().max(254).check(z.email());

export const passwordField = z.string().min(1).max(200);

export const newPasswordField = z.string().min(8).max(200);

/** It is mailed to whatever address was typed, so it can hold no sentence and name no host. */
export const nextField = z
  .string()
  .transform((path) => (/^\/\w[\w/?=&#-]{0,200}$/.test(path) ? path : undefined))
  .optional()
  .describe('The page that the mailed link leads on to. Anything but a plain path is ignored.');

export const registrationSchema = z.object({
  user_id: handleField,
  name: line(80),
  email: emailField,
  password: newPasswordField,
});

export type Registration = z.output<typeof registrationSchema>;

export const profileChangesSchema = registrationSchema
  .pick({ user_id: true, name: true })
  .extend({ bio: paragraphs(500).describe('Plain text.'), remove_avatar: flag })
  .partial();

export type ProfileChanges = z.output<typeof profileChangesSchema>;

export const userSchema = z
  .object({
    id: z.string(),
    user_id: z.string(),
    name: z.string(),
    bio: z.string().describe('Plain text.'),
    avatar: z
      .array(z.object({ width: z.int(), path: z.string() }))
      .nullable()
      .describe('Square, from small to large.'),
    follower_count: z.int().describe('With suspended members, whom the list leaves out.'),
    role: z.enum(['user', 'admin']),
    created_at: z.iso.datetime(),
  })
  .openapi('User');

/** A user as they and the admins see them. */
export const accountSchema = userSchema
  .extend({ email: z.email(), email_verified: z.boolean(), suspended: z.boolean() })
  .openapi('Account');

export const loginSchema = z.object({ token: z.string(), user: accountSchema }).openapi('Login');

export const handleCheckSchema = z.object({
  available: z.boolean(),
  message: z.string().nullable().describe('Why it is not available.'),
});

export const addressChangeSchema = z
  .object({ pending: z.object({ email: z.email(), expires_at: z.iso.datetime() }).nullable() })
  .openapi('AddressChange');

export type AddressChange = z.infer<typeof addressChangeSchema>;
export type User = z.infer<typeof userSchema>;
export type Account = z.infer<typeof accountSchema>;
export type Login = z.infer<typeof loginSchema>;
export type HandleCheck = z.infer<typeof handleCheckSchema>;

export const presentUser = (row: UserRow): User => ({
  id: row.id,
  user_id: row.handle,
  name: row.name,
  bio: row.bio,
  avatar: row.avatar_id === null ? null : pictureSizes('avatar', row.avatar_id),
  follower_count: row.follower_count,
  role: row.role,
  created_at: isoTime(row.created_at),
});

export const presentAccount = (row: UserRow): Account => ({
  ...presentUser(row),
  email: row.email,
  email_verified: row.email_verified === 1,
  suspended: row.suspended === 1,
});
