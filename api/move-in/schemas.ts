import { z } from '@hono/zod-openapi';
import { checkSchema } from '../platform/checklist.ts';

export const planSchema = z
  .object({
    episode_count: z.int(),
    estimated_bytes: z.int().describe('From the lengths that the feed states, or its durations.'),
    checks: z.array(checkSchema),
    can_start: z.boolean(),
  })
  .openapi('MoveInPlan');

const comparisonSchema = z.object({ compared_at: z.iso.datetime(), checks: z.array(checkSchema) });

const remarkSchema = z.object({
  episode_id: z.string(),
  title: z.string(),
  state: z.enum(['waiting', 'copied', 'failed']),
  message: z.string(),
  retry_at: z.iso.datetime().nullable(),
});

export const moveSchema = z
  .object({
    state: z.enum(['not-started', 'copying', 'copied', 'moved']),
    old_feed_url: z.string(),
    new_feed_url: z.string(),
    episodes: z.object({
      total: z.int(),
      waiting: z.int(),
      copied: z.int(),
      failed: z.int(),
      outside: z.int().describe('Those whose current audio is not stored here.'),
    }),
    copied_bytes: z.int(),
    remarks: z
      .array(remarkSchema)
      .describe('Up to 50 episodes with a fault or a note, the failed ones first.'),
    comparison: comparisonSchema.nullable(),
    redirect_checklist: z.array(checkSchema),
    moved_at: z.iso.datetime().nullable(),
  })
  .openapi('MoveIn');

export type MoveInPlan = z.infer<typeof planSchema>;
export type MoveIn = z.infer<typeof moveSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
