// The calls that scripts make on public pages, which are spared the rest of browser.ts.
import { $session } from '../session.ts';
import { transport } from './browser-transport.ts';
import { accountCalls } from './calls/account.ts';
import { chaptersCalls } from './calls/chapters.ts';
import { communityCalls } from './calls/community.ts';
import { episodesCalls } from './calls/episodes.ts';
import { liveCalls } from './calls/live.ts';
import { pushCalls } from './calls/push.ts';
import { createClient } from './client.ts';

const client = createClient(transport);

export const api = {
  csrfToken: client.csrfToken,
  account: accountCalls(client),
  chapters: chaptersCalls(client),
  community: communityCalls(client),
  episodes: episodesCalls(client),
  live: liveCalls(client),
  push: pushCalls(client),
};

/** Picks up a login that was made in another tab after this page's had ended. */
export async function renewSession() {
  if ($session.get()) return;
  await api.account.current().then((account) => $session.set(account), console.warn);
}
