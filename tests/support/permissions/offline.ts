import { episodesOf } from '../feed-host.ts';
import { anyone, row } from './row.ts';

const DOWNLOAD = 'GET /api/episodes/{id}/download';

export const offline = [
  row(`${DOWNLOAD}: our own`, anyone(302), ({ episode }) => episode),
  row(`${DOWNLOAD}: a draft`, anyone(404), ({ draft }) => draft),
  row(`${DOWNLOAD}: an outside one`, anyone(), async ({ owner, mirror }) => {
    const [episode] = await episodesOf(owner, (await mirror()).id);
    return episode;
  }),
];
