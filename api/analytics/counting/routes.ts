import { notFound } from '../../platform/http/problem.ts';
import { route } from '../../platform/http/route.ts';
import { spendAttempt } from '../../platform/rate-limits.ts';
import { MINUTE_MS } from '../../platform/units.ts';
import { visibleEpisodes } from '../../episodes/index.ts';
import { progressSchema } from '../schemas.ts';
import type { Counter } from './counter.ts';
import { visitorOf } from './visitor.ts';

const REPORTS = { name: 'progress', hits: 300, windowMs: 10 * MINUTE_MS };

export const progressRoute = (counter: Counter) =>
  route({
    method: 'post',
    path: '/analytics/episode/{id}/progress',
    summary: "Report which parts of a public episode the site's player has played",
    access: 'anyone',
    rateLimit: false,
    body: progressSchema,
    async handle({ platform, params, body, clientAddress, http }) {
      await spendAttempt(platform, REPORTS, clientAddress);
      const episode = await visibleEpisodes(platform.db, null)
        .select('episodes.id')
        .where('episodes.id', '=', params.id)
        .executeTakeFirst();
      if (!episode) throw notFound('episode');
      const visitor = visitorOf(clientAddress, http.req.header('user-agent'));
      if (visitor) counter.addParts(visitor, episode.id, body.parts);
    },
  });
