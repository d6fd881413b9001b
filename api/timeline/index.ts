import { pageQuery } from '../platform/http/pagination.ts';
import { route, type Feature } from '../platform/http/route.ts';
import { timelineSchema } from './schemas.ts';
import { listTimeline } from './timeline.ts';

export const timeline: Feature = {
  name: 'Timeline',
  routes: [
    route({
      method: 'get',
      path: '/timeline',
      summary: 'Episodes, posts and live shows from what I follow',
      access: 'member',
      query: pageQuery,
      response: timelineSchema,
      handle: ({ platform, viewer, query }) => listTimeline(platform, viewer, query),
    }),
  ],
};

export type { Timeline, TimelineItem } from './schemas.ts';
