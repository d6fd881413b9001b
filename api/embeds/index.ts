import { route, type Feature } from '../platform/http/route.ts';
import { describeEmbed, oembedQuery, oembedSchema } from './oembed.ts';

const routes = [
  route({
    method: 'get',
    path: '/oembed',
    summary: 'The player for the address of a public episode or program, as oEmbed 1.0',
    access: 'anyone',
    query: oembedQuery,
    response: oembedSchema,
    handle({ platform, query, http }) {
      // Editors ask from their own pages, and the answer is the same for everyone.
      http.header('access-control-allow-origin', '*');
      return describeEmbed(platform, query);
    },
  }),
];

export const embeds: Feature = { name: 'Embeds', routes };

export type { Embed } from './oembed.ts';
