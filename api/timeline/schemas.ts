import { z } from '@hono/zod-openapi';
import { episodeSchema } from '../episodes/index.ts';
import { broadcastSchema } from '../live/index.ts';
import { pageOf } from '../platform/http/pagination.ts';
import { postSchema } from '../posts/index.ts';

const place = {
  id: z.string().describe('That of the episode, post or broadcast.'),
  at: z.iso.datetime().nullable().describe('Null for an undated episode, which comes last.'),
};

const itemSchema = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('episode'), ...place, episode: episodeSchema }),
    z.object({ type: z.literal('post'), ...place, post: postSchema }),
    z.object({ type: z.literal('broadcast'), ...place, broadcast: broadcastSchema }),
  ])
  .openapi('TimelineItem');

export const timelineSchema = pageOf(itemSchema).extend({
  follows_nothing: z.boolean().describe('Tells an unused timeline from a quiet one.'),
});

export type TimelineItem = z.infer<typeof itemSchema>;
export type Timeline = z.infer<typeof timelineSchema>;
