import type { Account } from '../api/types.ts';
import { withNext } from './next-path.ts';

/**
 * - public: anyone, and the same for every guest, so it is cached.
 * - timely: the same, but it shows what is on air or in the search index, so it is cached for seconds only.
 * - open: anyone, but it carries a form or a token.
 * - guests, members, admins: only they. Creators are members with a confirmed address.
 */
export type Guard = 'public' | 'timely' | 'open' | 'guests' | 'members' | 'creators' | 'admins';

/** Every page, by its route pattern. These steer visitors; the API decides what they may do. */
export const GUARDS: Record<string, Guard> = {
  '/': 'timely',
  '/live': 'timely',
  '/live/on-air': 'timely',
  '/live/history': 'public',
  '/help': 'public',
  '/guides': 'public',
  '/guides/[id]': 'public',
  '/robots.txt': 'public',
  '/manifest.webmanifest': 'public',
  '/offline': 'public',
  '/downloads': 'public',
  '/embed': 'public',
  '/embed/episodes/[id]': 'public',
  '/embed/programs/[id]': 'timely',
  '/browse/episodes': 'public',
  '/browse/programs': 'public',
  '/browse/users': 'public',
  '/search': 'timely',
  '/search/suggestions': 'timely',
  '/posts': 'public',
  '/posts/[id]': 'public',
  '/users/[id]': 'public',
  '/users/[id]/followers': 'public',
  '/users/[id]/following': 'public',
  '/programs/[id]/followers': 'public',
  '/episodes/[id]/likes': 'public',
  '/episodes/[id]/comments': 'public',
  '/programs/[id]': 'timely',
  '/episodes/[id]': 'public',
  '/episodes/[id]/transcript': 'public',

  '/setup': 'open',
  '/login': 'open',
  '/logout': 'open',
  '/verify-email': 'open',
  '/invitations/[token]': 'open',
  '/verify-podcast/[token]': 'open',
  '/register': 'guests',
  '/forgot-password': 'guests',
  '/reset-password/[token]': 'guests',
  '/verify-notice': 'members',
  '/confirm-address': 'open',

  '/act': 'members',
  '/report': 'members',
  '/timeline': 'members',
  '/notifications': 'members',
  '/settings': 'members',
  '/settings/relations': 'members',
  '/settings/notifications': 'members',
  '/settings/data': 'members',
  '/users/[id]/edit': 'members',
  '/posts/create': 'creators',
  '/posts/[id]/edit': 'creators',

  '/dashboard': 'members',
  '/dashboard/programs': 'members',
  '/dashboard/episodes': 'members',
  '/dashboard/posts': 'members',
  '/dashboard/upload': 'creators',
  '/programs': 'members',
  '/programs/[id]/manage': 'members',
  '/programs/create': 'creators',
  '/programs/[id]/edit': 'creators',
  '/programs/[id]/episodes/create': 'creators',
  '/programs/radio/create': 'creators',
  '/programs/[id]/team': 'members',
  '/programs/[id]/schedule': 'creators',
  '/programs/[id]/broadcast': 'creators',
  '/programs/[id]/studio': 'creators',
  '/programs/[id]/recording': 'creators',
  '/episodes/create': 'creators',
  '/episodes/[id]/edit': 'creators',
  '/episodes/[id]/edit/chapters': 'creators',
  '/episodes/[id]/edit/transcript': 'creators',
  '/episodes/[id]/edit/audio': 'creators',
  '/programs/[id]/sound': 'creators',

  '/dashboard/analytics': 'members',
  '/programs/[id]/analytics': 'members',
  '/episodes/[id]/analytics': 'members',

  '/programs/[id]/claim': 'creators',
  '/programs/[id]/feed': 'creators',
  '/programs/[id]/move-in': 'creators',
  '/programs/[id]/move-out': 'creators',
  '/podcasts/bring': 'creators',
  '/podcasts/claims/[id]': 'creators',

  '/live/server-status': 'admins',
  '/podcasts/create': 'admins',
  '/dashboard/podcast/create': 'admins',
  '/podcasts/imports/[id]': 'admins',
  '/admin': 'admins',
  '/admin/users': 'admins',
  '/admin/programs': 'admins',
  '/admin/audit': 'admins',
  '/admin/podcasts': 'admins',
  '/admin/reports': 'admins',
  '/admin/settings': 'admins',
  '/admin/settings/[id]': 'admins',
  '/admin/system': 'admins',
};

export type Verdict = 'allow' | 'forbid' | { redirect: string };

export const isCached = (guard?: Guard) => guard === 'public' || guard === 'timely';

/** The players that other sites frame. They show what a guest sees, to everyone. */
export const isEmbed = (routePattern: string) => routePattern.startsWith('/embed/');

export function judge(guard: Guard, user: Account | null, wanted: string): Verdict {
  if (isCached(guard) || guard === 'open') return 'allow';
  if (guard === 'guests') return user ? { redirect: '/' } : 'allow';
  if (!user) return { redirect: withNext('/login', wanted) };
  if (guard === 'creators' && !user.email_verified)
    return { redirect: withNext('/verify-notice', wanted) };
  return guard === 'admins' && user.role !== 'admin' ? 'forbid' : 'allow';
}
