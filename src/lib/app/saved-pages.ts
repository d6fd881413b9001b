// What the server, the worker and the offline page agree on about pages that are kept for later.

/** On every page whose visitor is known: a member's id, or `guest`. */
export const VISITOR_HEADER = 'x-visitor';
/** On the pages that anyone may open. Only they are kept. */
export const KEEP_HEADER = 'x-keep-offline';
export const GUEST = 'guest';

/** The files that are kept with them. */
export const SCRIPT_PATH = /^\/_astro\//;
export const PICTURE_PATH = /^\/media\/(covers|pictures|logo)\//;

/** A page's message to the worker. */
export interface Leaving {
  leftMemberId: string;
}

const MEMBER_PAGES = 'member:pages:';

/** A member's copy of a public page shows their name and their likes, so it is private. */
export const cacheNameFor = (visitor: string) =>
  visitor === GUEST ? 'pages' : MEMBER_PAGES + visitor;

export const memberCacheNames = async () =>
  (await caches.keys()).filter((name) => name.startsWith(MEMBER_PAGES));

/** The member's own copies come first. */
export const pageCacheNames = async () => [...(await memberCacheNames()), cacheNameFor(GUEST)];
