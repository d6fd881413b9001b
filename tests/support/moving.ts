// A member's show at another host, listed here and ready to move in.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { HOUR_MS } from '../../api/platform/units.ts';
import { bodyOf, openSite, passTime, type Caller, type Site } from './api.ts';
import { mp3File } from './audio.ts';
import { episodesOf, item, registerFeed, rss, startFeedHost } from './feed-host.ts';

/** Serves ranges. While `dropAfter` gives a number, an answer breaks off after that many bytes. */
export const rangedFile =
  (bytes: Buffer, { etag = '"1"', dropAfter = (): number | undefined => undefined } = {}) =>
  ({ headers }: IncomingMessage, response: ServerResponse) => {
    const asked = /\d+/.exec(headers.range ?? '')?.[0];
    const isPart = asked !== undefined && (headers['if-range'] ?? etag) === etag;
    const start = isPart ? Number(asked) : 0;
    const body = bytes.subarray(start);
    response.writeHead(isPart ? 206 : 200, {
      'content-length': body.length,
      ...(etag && { etag }),
      ...(isPart && { 'content-range': `bytes ${start}-${bytes.length - 1}/${bytes.length}` }),
    });
    const count = dropAfter() ?? body.length;
    if (count >= body.length) return void response.end(body);
    response.write(body.subarray(0, count), () => setTimeout(() => response.destroy(), 100));
  };

export async function openShow(settings = {}) {
  const site = await openSite({ FETCH_HOSTS: '127.0.0.1', ...settings });
  const host = await startFeedHost();
  const [admin, owner] = [await site.admin(), await site.member()];
  const audio = await mp3File({ seconds: 1 });
  const publish = (items: string[], tags = '') => host.serve('/feed.xml', rss({ items, tags }));

  return {
    site,
    host,
    admin,
    owner,
    audio,
    publish,
    /** An item whose audio is at /<title>.mp3. */
    episode: (title: string, content: unknown = audio, fields = {}) =>
      item({ title, url: host.serve(`/${title}.mp3`, content), ...fields }),

    async list(items: string[], tags = '') {
      const { id } = await registerFeed(admin, publish(items, tags));
      const ownership = { program_id: id, user_id: owner.id, role: 'owner' } as const;
      await site.db.insertInto('program_members').values(ownership).execute();
      const path = `/api/programs/${id}/move-in`;
      /** Runs the jobs that are due, and gives the state of the move. */
      const settle = async () => (await site.worker.drain(), bodyOf(await owner.get(path)));
      const copy = async () => (bodyOf(await owner.post(path)), settle());
      async function passHours(hours: number) {
        for (let hour = 0; hour < hours; hour += 1) {
          passTime(HOUR_MS);
          await settle();
        }
      }
      return { id, path, settle, copy, passHours };
    },
  };
}

/** What listeners get, by title: the bytes, or the address of audio that is still outside. */
export async function audioOf({ guest }: Site, programId: string, caller: Caller = guest) {
  const found = {};
  for (const { title, is_outside, audio_path } of await episodesOf(caller, programId)) {
    found[title] = is_outside ? audio_path : (await caller.get(audio_path)).bytes;
  }
  return found;
}

export const unmet = (checks: { state: string; title: string; advice: string }[]) =>
  checks
    .filter(({ state }) => state !== 'passed')
    .map(({ title, advice }) => `${title}. ${advice}`);
