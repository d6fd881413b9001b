import { pageOf } from '../platform/http/pagination.ts';
import { route, type Feature } from '../platform/http/route.ts';
import { indexChanges, indexFewChanges } from './indexing.ts';
import { findMatches } from './matches.ts';
import { presentResults } from './results.ts';
import { resultSchema, searchQuery } from './schemas.ts';
import { indexTranscripts } from './spoken/indexing.ts';
import { parseQuery } from './tokens.ts';

const searchRoute = route({
  method: 'get',
  path: '/search',
  summary: 'Public episodes, programs, members and posts, best match first',
  access: 'anyone',
  query: searchQuery,
  response: pageOf(resultSchema),
  async handle({ platform, viewer, query }) {
    await indexFewChanges(platform.db);
    const { terms, ranks } = parseQuery(query.q);
    return presentResults(platform, viewer, await findMatches(platform.db, ranks, query), terms);
  },
});

export const search: Feature = {
  name: 'Search',
  routes: [searchRoute],
  jobs: [indexChanges, indexTranscripts],
};

export type { SearchResult, SearchType, Segment } from './schemas.ts';
