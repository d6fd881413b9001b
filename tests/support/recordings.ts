import type { Settings } from '../../api/platform/config.ts';
import { episodesOfBroadcasts } from '../../api/recordings/index.ts';
import { bodyOf, createProgram, openSite } from './api.ts';
import { beginBroadcast } from './recorded-broadcast.ts';
import { framesOf } from './streams.ts';

/** A site with one radio program, which is Ada's. */
export async function openStation(settings: Settings) {
  const site = await openSite(settings);
  const ada = await site.member('ada');
  const program = await createProgram(ada, { kind: 'radio' });
  const path = `/api/programs/${program.id}/recording`;
  const begin = (tracks?: Record<number, string>) =>
    beginBroadcast(site.platform, { programId: program.id, hostId: ada.id }, tracks);

  /** Runs the jobs, then gives the broadcast's episodes in order, with their notes and chapters. */
  async function episodesOf({ id }: { id: string }) {
    await site.worker.drain();
    const viewer = { id: ada.id, role: 'user', verified: true, sessionHash: '' } as const;
    const found = (await episodesOfBroadcasts(site.db, viewer, [id])).get(id) ?? [];
    const get = async (address: string) => bodyOf(await ada.get(`/api/episodes/${address}`));
    return Promise.all(
      found.map(async ({ id }) => ({
        ...(await get(id)),
        ...(await get(`${id}/recording`)),
        chapters: (await get(`${id}/chapters`)).data.map(({ start_seconds, title }) => [
          start_seconds,
          title,
        ]),
      })),
    );
  }

  return {
    site,
    ada,
    program,
    path,
    begin,
    episodesOf,
    configure: async (changes: object) => bodyOf(await ada.post(path, changes)),
    status: async () => bodyOf(await ada.get(`${path}/status`)),

    /** One broadcast, in which each stream is one connection of the encoder. */
    async record(streams: Buffer[], tracks?: Record<number, string>) {
      const broadcast = await begin(tracks);
      for (const stream of streams) broadcast.write(framesOf(stream));
      await broadcast.finish();
      return episodesOf(broadcast);
    },
  };
}
