import { GUARDS, judge } from '../../src/lib/server/guards.ts';
import { bodyOf, createCaller } from '../../tests/support/api-caller.ts';
import { openFeedHost, registerFeed, rss } from '../../tests/support/feed-host.ts';
import { mailedToken } from '../../tests/support/markup/outbox.ts';
import { PASSWORD } from '../../tests/support/server.ts';
import { wordOf } from '../site/chance.ts';
import type { Site } from '../site/index.ts';

/** Text files, parts of pages and a redirect. */
const NOT_PAGES = [
  '/robots.txt',
  '/manifest.webmanifest',
  '/live/on-air',
  '/search/suggestions',
  '/logout',
];

const send = async (caller, path: string, body?: object) =>
  bodyOf(await caller.post(`/api${path}`, body));

/** Half an hour of talk, as a WebVTT file. */
function transcript() {
  const stamp = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 23);
  const cues = Array.from({ length: 300 }, (_, cue) => {
    const words = Array.from({ length: 15 }, (_, word) => wordOf((cue * 7 + word * 13) % 900));
    const speaker = cue % 10 < 6 ? 'Mara' : 'Otis';
    return `${stamp(cue * 6)} --> ${stamp(cue * 6 + 6)}\n<v ${speaker}>${words.join(' ')}.`;
  });
  return Buffer.from(['WEBVTT', ...cues].join('\n\n'));
}

async function claimToken(site: Site, admin, host) {
  const feeds = await openFeedHost();
  try {
    const tags = '<itunes:owner><itunes:email>owner@example.org</itunes:email></itunes:owner>';
    const podcast = await registerFeed(admin, feeds.serve('/feed.xml', rss({ tags })));
    await send(host, `/podcasts/${podcast.id}/manage`);
    return await mailedToken(site, 'Confirm who manages');
  } finally {
    feeds.close();
  }
}

/** Adds what the generated site lacks for some pages: a transcript, and links that come by mail. */
async function prepare(site: Site) {
  const request = (path: string, init?: RequestInit) => fetch(site.origin + path, init);
  const [admin, host] = [site.admin, site.host].map(({ token }) =>
    createCaller(request, { token }),
  );
  await send(host, `/episodes/${site.episodeId}/transcript`, { file: transcript() });
  await send(host, '/forgot-password', { email: site.listener.email });
  await send(host, '/user/address-change', { email: 'moved@example.org', password: PASSWORD });
  return {
    invitation: (await send(host, `/programs/${site.flagshipId}/invitations`, {})).token,
    reset: await mailedToken(site, 'Reset your password'),
    address: await mailedToken(site, 'Confirm your new address'),
    claim: await claimToken(site, admin, host),
    post: bodyOf(await host.get('/api/posts')).data[0].id,
  };
}

/** An address for each page of the guard table that a guest may open. */
export async function publicAddresses(site: Site) {
  const made = await prepare(site);
  // By the part of the path before it.
  const parameters = {
    episodes: site.episodeId,
    programs: site.flagshipId,
    users: 'member1',
    posts: made.post,
    guides: 'how_to_stream',
    invitations: made.invitation,
    'reset-password': made.reset,
    'verify-podcast': made.claim,
  };
  const queries = {
    '/search': `?q=${wordOf(300)}`,
    '/embed': `?page=/episodes/${site.episodeId}`,
    '/confirm-address': `?token=${made.address}`,
  };
  const fillIn = (pattern: string) =>
    pattern.replace(/([\w-]+)\/\[\w+\]/, (_, noun) => {
      if (!(noun in parameters)) throw new Error(`Name a sample for ${pattern} in addresses.ts.`);
      return `${noun}/${parameters[noun]}`;
    });

  return Object.entries(GUARDS)
    .filter(([pattern, guard]) => judge(guard, null, pattern) === 'allow')
    .filter(([pattern]) => !NOT_PAGES.includes(pattern))
    .map(([pattern]) => ({
      pattern,
      url: site.origin + fillIn(pattern) + (queries[pattern] ?? ''),
    }));
}
