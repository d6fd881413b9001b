import { z } from '@hono/zod-openapi';
import { checkSchema } from '../platform/checklist.ts';
import { flag } from '../platform/http/fields.ts';
import { feedAddress } from '../podcasts/index.ts';

export const destinationSchema = z.object({ feed_url: feedAddress });

export const newRedirectSchema = destinationSchema.extend({
  accept_differences: flag.default(false).describe('Redirect although the comparison fails.'),
});

export const comparisonSchema = z
  .object({
    feed_url: z.url().describe('The destination, after its permanent redirects.'),
    title: z.string(),
    is_complete: z.boolean().describe('No check has failed.'),
    checks: z.array(checkSchema),
    missing: z
      .array(z.object({ id: z.string(), title: z.string(), guid: z.string() }))
      .describe('The episodes whose guid the destination lacks, newest first.'),
  })
  .openapi('MoveOutComparison');

export const moveOutSchema = z
  .object({
    locked: z.boolean(),
    redirect: z.object({ feed_url: z.url(), created_at: z.iso.datetime() }).nullable(),
    audio_bytes: z.int().describe('Nearly all of the size of the archive.'),
  })
  .openapi('MoveOut');

export type NewRedirect = z.output<typeof newRedirectSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type MoveOut = z.infer<typeof moveOutSchema>;
