import type { Timeline } from '../../../../api/timeline/index.ts';
import type { Client } from '../client.ts';

export type { TimelineItem } from '../../../../api/timeline/index.ts';

export const timelineCalls = ({ get }: Client) => ({
  list: (query: { limit?: number; cursor?: string }) => get<Timeline>('/timeline', query),
});
