import type { MarkedUpSite } from './site.ts';
import { typed } from './typed.ts';

export interface Visit {
  /** The fields that the page's own content must show. */
  shows?: string;
  /** The fields that its meta tags, and its JSON-LD, must hold. */
  meta?: string;
  jsonLd?: string;
  /** What fills in the pattern's parameter. */
  id?: string;
  query?: Record<string, string>;
  /** The member who looks: by default the owner, or the admin at an admin's page. */
  as?: 'fan' | 'newcomer';
  /** It was made with the build, so its title cannot name the site. */
  isPrerendered?: true;
  /** It is a part of a page, or a file. */
  isBare?: true;
}

/** Every pattern in the guard table, with the visits that show its typed text. */
export function visitsOf(site: MarkedUpSite): Record<string, Visit | Visit[]> {
  const of =
    ({ id }) =>
    (shows = '', more: Visit = {}) => ({ id, shows, ...more });
  const [program, podcast, episode, outside, post, owner] = [
    site.program,
    site.podcast,
    site.episode,
    site.outside,
    site.post,
    site.owner.user,
  ].map(of);

  return {
    '/': { shows: 'episode program announcement show track' },
    '/live': { shows: 'program show track' },
    '/live/on-air': { shows: 'program show track', isBare: true },
    '/live/history': { shows: 'show' },
    '/help': {},
    '/guides': {},
    '/guides/[id]': [{ id: 'how_to_stream' }, { id: 'agreement' }],
    '/robots.txt': { isBare: true },
    '/manifest.webmanifest': { isBare: true },
    '/offline': { isPrerendered: true },
    '/downloads': { isPrerendered: true },
    '/embed': { query: { page: `/episodes/${site.episode.id}` }, shows: 'episode' },
    '/embed/episodes/[id]': episode('episode program'),
    '/embed/programs/[id]': program('program show track'),
    '/browse/episodes': { shows: 'episode program feed-episode feed' },
    '/browse/programs': { shows: 'program feed' },
    '/browse/users': { shows: 'owner fan admin' },
    '/search': [
      { query: { q: 'typed' }, shows: 'episode program owner post feed' },
      { query: { q: typed('query') }, shows: 'query' },
    ],
    '/search/suggestions': {
      query: { q: 'typed announcement' },
      shows: 'announcement',
      isBare: true,
    },
    '/posts': { shows: 'post body owner announcement' },
    '/posts/[id]': post('post body alt owner', { meta: 'post body' }),
    '/users/[id]': owner('owner owner-bio program episode', { meta: 'owner owner-bio' }),
    '/users/[id]/followers': owner('owner fan'),
    '/users/[id]/following': owner('owner fan'),
    '/programs/[id]/followers': program('program fan'),
    '/episodes/[id]/likes': episode('episode fan'),
    '/episodes/[id]/comments': episode('episode comment reply fan owner'),
    '/programs/[id]': [
      program('program about author episode show track', {
        meta: 'program about',
        jsonLd: 'program about',
      }),
      podcast('feed feed-about feed-author feed-episode', {
        meta: 'feed feed-about',
        jsonLd: 'feed',
      }),
    ],
    '/episodes/[id]': [
      episode('episode notes program comment reply fan', {
        meta: 'episode notes',
        jsonLd: 'episode notes program',
      }),
      outside('feed-episode feed-notes feed-person chapter', {
        meta: 'feed-episode feed-notes',
        jsonLd: 'feed-episode',
      }),
    ],
    '/episodes/[id]/transcript': outside('feed-episode speaker cue'),

    '/setup': {},
    '/login': {},
    '/logout': {},
    '/verify-email': {},
    '/invitations/[token]': { id: site.invitation.token, shows: 'program owner', as: 'newcomer' },
    '/verify-podcast/[token]': { id: site.claimToken, shows: 'feed owner' },
    '/register': {},
    '/forgot-password': {},
    '/reset-password/[token]': { id: site.resetToken },
    '/verify-notice': { as: 'newcomer' },
    '/confirm-address': { query: { token: site.addressToken } },

    '/act': {},
    '/report': { query: { type: 'post', id: site.post.id } },
    '/timeline': { shows: 'episode post show', as: 'fan' },
    '/notifications': { shows: 'fan episode comment suspended reason' },
    '/settings': {},
    '/settings/relations': { shows: 'fan' },
    '/settings/notifications': {},
    '/settings/data': { shows: 'program' },
    '/users/[id]/edit': owner('owner owner-bio'),
    '/posts/create': {},
    '/posts/[id]/edit': post('post body alt'),

    '/dashboard': { shows: 'program episode comment fan suspended reason' },
    '/dashboard/programs': { shows: 'program feed suspended reason' },
    '/dashboard/episodes': { shows: 'program episode feed-episode' },
    '/dashboard/posts': { shows: 'post body' },
    '/dashboard/upload': { shows: 'program' },
    '/programs': { shows: 'program feed suspended' },
    '/programs/[id]/manage': [
      program('program episode'),
      podcast('feed feed-episode'),
      of(site.moving)('feed'),
      of(site.suspended)('suspended reason'),
    ],
    '/programs/create': {},
    '/programs/[id]/edit': program('program about'),
    '/programs/[id]/episodes/create': program('program'),
    '/programs/radio/create': {},
    '/programs/[id]/team': program('owner fan invitation'),
    '/programs/[id]/schedule': program('program'),
    '/programs/[id]/broadcast': program('program'),
    '/programs/[id]/studio': program('program'),
    '/programs/[id]/recording': program('program'),
    '/episodes/create': {},
    '/episodes/[id]/edit': episode('episode notes'),
    '/episodes/[id]/edit/chapters': episode('episode'),
    '/episodes/[id]/edit/transcript': episode('episode'),
    '/episodes/[id]/edit/audio': episode('episode'),
    '/programs/[id]/sound': program('program'),

    '/dashboard/analytics': { shows: 'program feed' },
    '/programs/[id]/analytics': program('program show'),
    '/episodes/[id]/analytics': [episode('episode program'), outside('feed-episode feed')],

    '/programs/[id]/claim': of(site.unclaimed)('feed', { as: 'fan' }),
    '/programs/[id]/feed': [
      program('author copyright purpose txt funding person'),
      of(site.moved)('feed'),
    ],
    '/programs/[id]/move-in': [podcast('feed'), of(site.moving)('feed'), of(site.moved)('feed')],
    '/programs/[id]/move-out': [program('program'), of(site.moved)('feed')],
    '/podcasts/bring': {},
    '/podcasts/claims/[id]': of(site.claim)('feed'),

    '/live/server-status': { shows: 'program' },
    '/podcasts/create': {},
    '/dashboard/podcast/create': {},
    '/podcasts/imports/[id]': of(site.opml)('opml'),
    '/admin': { shows: 'feed' },
    '/admin/users': { shows: 'owner fan admin' },
    '/admin/programs': { shows: 'program' },
    '/admin/audit': { shows: 'feed' },
    '/admin/podcasts': { shows: 'feed' },
    '/admin/settings': {},
    '/admin/settings/[id]': { id: 'about' },
    '/admin/system': { shows: 'owner' },
    '/admin/reports': { shows: 'comment report' },
  };
}
