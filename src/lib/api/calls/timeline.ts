import type { Timeline } from '../../../../api/timeline/index.ts';
import type { Client } from '../client.ts';
import type { PageQuery } from '../types.ts';

export type { TimelineItem } from '../../../../api/timeline/index.ts';

export const timelineCalls = ({ get }: Client) => ({
  list: (query: PageQuery) => get<Timeline>('/timeline', query),
});
