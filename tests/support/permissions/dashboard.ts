import { members, row } from './row.ts';

// A bulk call answers 200 and refuses row by row, which the dashboard's own tests check.
const bulk = (path: string, make) =>
  row(`POST /api/dashboard/${path}`, members(), async (scene) => ({
    body: { ids: [(await make(scene)).id] },
  }));

export const dashboard = [
  ...['overview', 'programs', 'episodes', 'posts'].map((name) =>
    row(`GET /api/dashboard/${name}`, members()),
  ),
  bulk('episodes/publish', ({ episode }) => episode),
  bulk('episodes/unpublish', ({ draft }) => draft),
  bulk('episodes/delete', ({ newEpisode }) => newEpisode()),
  bulk('programs/delete', ({ newProgram }) => newProgram()),
  bulk('posts/delete', ({ newPost }) => newPost()),
];
