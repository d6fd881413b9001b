import { z } from '@hono/zod-openapi';
import { clearable, flag, integer, line, oneLine } from '../platform/http/fields.ts';
import { publicSettingsSchema } from '../site/index.ts';

const MAX_QUOTA_MB = 100_000_000;

export const settingsSchema = publicSettingsSchema
  .extend({
    member_quota_mb: z.int().nullable().describe('Null leaves it to `default_quota_mb`.'),
    default_quota_mb: z.int().describe('From MEMBER_QUOTA_MB.'),
    open_invitation_count: z.int(),
  })
  .openapi('SiteSettings');

export const settingsChangesSchema = z
  .object({
    name: line(60),
    description: z.string().overwrite(oneLine).max(300),
    remove_logo: flag,
    registration_open: flag,
    programs_need_approval: flag,
    member_quota_mb: clearable(integer(0, MAX_QUOTA_MB)),
  })
  .partial();

const failedJobSchema = z
  .object({
    id: z.string(),
    kind: z.string(),
    title: z.string(),
    about: z.object({ title: z.string(), path: z.string() }).nullable(),
    reason: z.string(),
    attempts: z.int(),
    failed_at: z.iso.datetime().nullable().describe('Null while it still tries again by itself.'),
  })
  .openapi('FailedJob');

export const jobQueueSchema = z
  .object({
    queued_count: z.int().describe('Single jobs that are due, running or planned.'),
    failed_count: z.int(),
    overdue_since: z.iso.datetime().nullable().describe('Set if a job is ten minutes late.'),
    failures: z.array(failedJobSchema).describe('The newest 50.'),
  })
  .openapi('JobQueue');

export const siteStorageSchema = z
  .object({
    kinds: z.array(
      z.object({
        kind: z.enum(['audio', 'derived', 'uploads', 'pictures', 'extras']),
        bytes: z.int(),
      }),
    ),
    members: z
      .array(
        z.object({
          user_id: z.string(),
          name: z.string(),
          used_bytes: z.int(),
          quota_bytes: z.int().nullable(),
        }),
      )
      .describe('The ten who use most.'),
    bucket: z.string().nullable().describe('Where media is kept, if not on the disk.'),
    free_bytes: z.number().describe('On the disk of the process that answers.'),
    reserve_bytes: z.int(),
  })
  .openapi('SiteStorage');

export const systemStateSchema = z
  .object({
    version: z.string(),
    node_version: z.string(),
    database: z.enum(['sqlite', 'postgres']),
    mail_delivery: z.enum(['smtp', 'outbox']),
    has_ffmpeg: z.boolean(),
    backed_up_at: z.iso.datetime().nullable().describe('The last whole run of `skywave backup`.'),
  })
  .openapi('SystemState');

export type SiteSettings = z.output<typeof settingsSchema>;
export type SettingsChanges = z.output<typeof settingsChangesSchema>;
export type FailedJob = z.output<typeof failedJobSchema>;
export type JobQueue = z.output<typeof jobQueueSchema>;
export type SiteStorage = z.output<typeof siteStorageSchema>;
export type SystemState = z.output<typeof systemStateSchema>;
