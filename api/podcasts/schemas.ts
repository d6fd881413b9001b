import { z } from '@hono/zod-openapi';
import { bylineSchema } from '../platform/http/byline.ts';
import { programSchema, programStatusSchema } from '../programs/index.ts';
import { feedAddress } from './addresses.ts';

export const feedBody = z.object({ feed_url: feedAddress });

export const podcastSchema = z
  .object({
    id: z.string(),
    program_id: z.string(),
    status: programStatusSchema,
    feed_url: z.string().describe('The outside feed, at the last address that worked.'),
    program: programSchema,
    refreshed_at: z.iso.datetime(),
    next_refresh_at: z.iso.datetime().nullable(),
    outcome: z.enum(['ok', 'partial', 'failed']),
    message: z.string().describe('What the last reading of the feed came to.'),
  })
  .openapi('Podcast');

export const previewSchema = z
  .object({
    feed_url: z.string(),
    title: z.string(),
    author: z.string().nullable(),
    description: z.string(),
    cover: z.string().nullable().describe('A small picture, as a data: address.'),
    episode_count: z.int().describe('On the first page.'),
    skipped_count: z.int().describe('Items with no audio.'),
    has_more_pages: z.boolean(),
    episodes: z.array(
      z.object({
        title: z.string(),
        published_at: z.iso.datetime().nullable(),
        duration_seconds: z.number().nullable(),
      }),
    ),
  })
  .openapi('FeedPreview');

export const importSchema = z
  .object({
    id: z.string(),
    feeds: z.array(
      z.object({
        feed_url: z.string(),
        title: z.string().nullable(),
        state: z.enum(['waiting', 'added', 'listed', 'failed']),
        message: z.string().nullable(),
        podcast_id: z.string().nullable(),
      }),
    ),
  })
  .openapi('PodcastImport');

export const claimSchema = z
  .object({
    id: z.string(),
    podcast_id: z.string().nullable().describe('Null for a feed that is not listed yet.'),
    feed_url: z.string(),
    title: z.string(),
    code: z.string().describe("To place in the feed's `podcast:txt`, description or copyright."),
    mailed_to: z.string().nullable().describe('Where the link went, mostly hidden.'),
    expires_at: z.iso.datetime(),
  })
  .openapi('PodcastClaim');

export const claimOfferSchema = z
  .object({
    title: z.string(),
    feed_url: z.string(),
    claimant: bylineSchema,
  })
  .openapi('PodcastClaimOffer');

export const grantSchema = z.object({ program_id: z.string() });

export type Podcast = z.infer<typeof podcastSchema>;
export type FeedPreview = z.infer<typeof previewSchema>;
export type PodcastImport = z.infer<typeof importSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type ClaimOffer = z.infer<typeof claimOfferSchema>;
