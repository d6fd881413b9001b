import { bodyOf } from '../api.ts';
import { FEED_OWNER } from './outside-shows.ts';
import { admins, anyone, members, owners, personal, row, team } from './row.ts';

const ofMirror = ({ mirror }) => mirror();
const ofNewFeed = ({ newFeed }) => ({ body: { feed_url: newFeed() } });

const opmlOf = ({ newFeed }) => ({
  file: Buffer.from(`<opml><body><outline xmlUrl="${newFeed()}"/></body></opml>`),
});

async function claimLink({ newClaim, mailedToken }) {
  await newClaim();
  return { token: await mailedToken(FEED_OWNER) };
}

export const podcasts = [
  row('GET /api/verify-podcast/{token}', anyone(), claimLink),
  row('POST /api/verify-podcast/{token}', anyone(), claimLink),
  row('POST /api/podcasts/{id}/manage', members(201), ({ newListing }) => newListing()),
  row('POST /api/podcast-claims', members(201), ofNewFeed),
  row('GET /api/podcast-claims', members()),
  row('POST /api/podcast-claims/{id}/check', personal(), ({ newClaim }) => newClaim()),
  row('DELETE /api/podcast-claims/{id}', personal(204), ({ newClaim }) => newClaim()),

  row('POST /api/podcasts/preview', admins(), ofNewFeed),
  row('POST /api/podcasts', admins(201), ofNewFeed),
  row('GET /api/programs/{id}: a podcast', anyone(), ofMirror),
  row('GET /api/podcasts/{id}', team(), ofMirror),
  row('POST /api/podcasts/{id}/refresh', team(), ofMirror),
  row('DELETE /api/podcasts/{id}', owners(204), ({ newMirror }) => newMirror()),
  row('GET /api/admin/podcasts', admins()),
  row('POST /api/admin/podcasts/{id}/status', admins(), async ({ mirror }) => ({
    ...(await mirror()),
    body: { status: 'active' },
  })),
  row('POST /api/podcast-imports', admins(201), (scene) => ({ body: opmlOf(scene) })),
  row('GET /api/podcast-imports/{id}', admins(), async (scene) =>
    bodyOf(await scene.admin.post('/api/podcast-imports', opmlOf(scene))),
  ),
];
