import { wordOf } from './site/chance.ts';
import type { Site } from './site/index.ts';

export interface Probe {
  name: string;
  path: string;
  who: 'listener' | 'host' | 'admin';
}

/** A place nine tenths of the way down a newest-first list. */
const deepCursor = (site: Site, table: string, column: string, where = {}) =>
  site.db
    .selectFrom(table)
    .select([`${column} as key`, 'id'])
    .where((eb) => eb.and(where))
    .orderBy(column)
    .execute()
    .then((rows) => rows[Math.floor(rows.length / 10)])
    .then(({ key, id }) => `cursor=older_${key}_${id}`);

/** Among the episodes that have the word only in their notes, nine tenths of the way down. */
async function deepSearchCursor({ db }: Site) {
  const entries = db.selectFrom('search_entries').select('place').where('type', '=', 'episode');
  const places = await entries.orderBy('place').execute();
  return `cursor=after_3_${places[Math.floor(places.length / 10)].place}`;
}

/** A table's cursors are opaque, so this walks a tenth of the way in from the other end. */
async function deepTableCursor(site: Site, who: Probe['who'], path: string) {
  const headers = { authorization: `Bearer ${site[who].token}` };
  const read = async (query: string) =>
    (await fetch(`${site.origin}${path}&order=asc&${query}`, { headers })).json();
  let page = await read('limit=1');
  for (let left = Math.ceil(page.total / 10); left > 0; left -= 100) {
    page = await read(`limit=${left}&cursor=${page.next_cursor}`);
  }
  return `cursor=${page.next_cursor}`;
}

/** Every page and list, for the largest program and its busiest episode. A member's are never cached. */
export async function probesOf(site: Site): Promise<Probe[]> {
  const { flagshipId: program, episodeId: episode } = site;
  const host = site.host.id;
  const deep = (table: string, column = 'created_at', where = {}) =>
    deepCursor(site, table, column, where);
  const published = { status: 'published' };
  const [common, middling, rare] = [0, 300, 15_000].map(wordOf);

  const listener = {
    home: '/',
    episode: `/episodes/${episode}`,
    'episode comments': `/episodes/${episode}/comments`,
    'episode comments, deep': `/episodes/${episode}/comments?${await deep('comments', 'created_at', { episode_id: episode })}`,
    'timed comments': `/api/comments/${episode}/timed`,
    'episode likes': `/episodes/${episode}/likes`,
    'episode likes, deep': `/episodes/${episode}/likes?${await deep('likes', 'created_at', { episode_id: episode })}`,
    program: `/programs/${program}`,
    'program, deep': `/programs/${program}?${await deep('episodes', 'sort_at', { program_id: program })}`,
    'program followers': `/programs/${program}/followers`,
    'program followers, deep': `/programs/${program}/followers?${await deep('follows', 'created_at', { program_id: program })}`,
    'program embed': `/embed/programs/${program}?uncached`,
    member: '/users/member1',
    'member followers': `/users/member1/followers`,
    'member following': '/users/member2/following',
    "member's episodes, deep": `/api/episodes?user_id=${host}&${await deep('episodes', 'sort_at', { author_id: host })}`,
    "member's episodes with drafts": `/api/user/episodes?user_id=${host}`,
    "program's episodes with drafts": `/api/episodes?program_id=${program}`,
    'member who only listens': '/users/member2',
    'liked episodes': '/api/user/liked_episodes',
    'browse episodes': '/browse/episodes',
    'browse episodes, deep': `/browse/episodes?${await deep('episodes', 'sort_at', published)}`,
    'browse programs': '/browse/programs',
    'browse programs, deep': `/browse/programs?${await deep('programs')}`,
    'browse members': '/browse/users',
    'browse members, deep': `/browse/users?${await deep('users')}`,
    posts: '/posts',
    'posts, deep': `/posts?${await deep('posts')}`,
    live: '/live',
    'on-air strip': '/live/on-air',
    'coming shows': '/api/schedule',
    'live history': '/live/history',
    'live history, deep': `/live/history?${await deep('broadcasts', 'started_at')}`,
    'search, common word': `/search?q=${common}`,
    'search, middling word': `/search?q=${middling}`,
    'search, rare word': `/search?q=${rare}`,
    'search, two words': `/search?q=${common}+${rare}`,
    'search, nothing found': '/search?q=zzyzx',
    'search, programs only': `/search?q=${common}&type=program`,
    'search, episodes only': `/search?q=${common}&type=episode`,
    'search, deep': `/search?q=${common}&${await deepSearchCursor(site)}`,
    'search suggestions': `/search/suggestions?q=${middling.slice(0, 3)}`,
    timeline: '/timeline',
    'timeline, deep': `/timeline?${await deep('episodes', 'sort_at', published)}`,
    notifications: '/notifications',
    'my programs': '/programs',
    relations: '/settings/relations',
    'listening sync': '/api/listening',
    'unfinished episodes': '/api/listening/unfinished',
    'unread count': '/api/notifications/unread-count',
  };
  // Tables are loaded by their islands, so those probes are the calls that the islands make.
  const deepIn = async (who: Probe['who'], path: string) =>
    `${path}&${await deepTableCursor(site, who, path)}`;
  const [episodes, members] = ['/api/dashboard/episodes', '/api/admin/users'];
  const numbers = `/api/analytics/episodes?program_id=${program}`;
  const asHost = {
    'program, as its team': `/programs/${program}`,
    'program management': `/programs/${program}/manage`,
    dashboard: '/dashboard',
    'dashboard programs': '/api/dashboard/programs',
    'dashboard programs by episodes': '/api/dashboard/programs?sort=episodes',
    'dashboard episodes': episodes,
    'dashboard episodes, deep': await deepIn('host', `${episodes}?sort=date`),
    'dashboard episodes by downloads': `${episodes}?sort=downloads`,
    'dashboard episodes, searched': `${episodes}?q=${middling}`,
    'dashboard posts': '/api/dashboard/posts',
    'charts of all my programs': '/dashboard/analytics',
    'program charts': `/programs/${program}/analytics`,
    'program charts, all time': `/programs/${program}/analytics?period=all`,
    'episode charts': `/episodes/${episode}/analytics`,
    'episode charts, all time': `/episodes/${episode}/analytics?period=all`,
    'charts: episodes': `${numbers}&limit=10`,
    'charts: episodes, deep': `${await deepIn('host', numbers)}&limit=10`,
    'charts: episodes in a year': `${numbers}&limit=10&period=365d`,
  };
  const admin = {
    'admin charts': '/admin',
    'admin charts of a year': '/admin?period=365d',
    'admin members': members,
    'admin members, deep': await deepIn('admin', `${members}?sort=created_at`),
    'admin members by name': `${members}?sort=name`,
    'admin members, suspended': `${members}?status=suspended`,
    'admin members, searched': `${members}?q=${middling}`,
    'admin programs': '/api/admin/programs',
    'admin programs, deep': await deepIn('admin', '/api/admin/programs?sort=created_at'),
    'admin programs by title': '/api/admin/programs?sort=title',
    'admin programs, searched': `/api/admin/programs?q=${common}`,
    'admin reports': '/admin/reports',
    'admin audit': '/api/admin/audit',
    'admin audit, deep': await deepIn('admin', '/api/admin/audit?sort=created_at'),
    'admin audit, searched': `/api/admin/audit?q=${middling}`,
    'admin system': '/admin/system',
  };

  return Object.entries({ listener, host: asHost, admin }).flatMap(([who, paths]) =>
    Object.entries(paths).map(([name, path]) => ({ name, path, who })),
  );
}
