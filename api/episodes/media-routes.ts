import { EventEmitter } from 'node:events';
import { redirectToAudio, sendAudio, sendCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { AudioRequest } from '../platform/events.ts';
import { notFound } from '../platform/http/problem.ts';
import { route, type Call, type Viewer } from '../platform/http/route.ts';
import { visibleTo } from '../programs/index.ts';
import { fileNameOf, sendEpisodeFile } from './files.ts';
import { getEpisode, visibleEpisodes } from './queries.ts';
import { successorOf } from './withdrawn.ts';

// Private, because a shared cache would answer without the visibility check or the count.
const KEEP_FOR_A_DAY = 'private, max-age=86400';
const ASK_EVERY_TIME = 'private, no-cache';

/** Looks as a guest first, so that what only the team may see is never kept in a browser. */
async function findMedia<Found>(
  {
    platform,
    viewer,
    http,
  }: Pick<Call<string, 'anyone', unknown, unknown>, 'platform' | 'viewer' | 'http'>,
  find: (viewer: Viewer | null) => Promise<Found | undefined>,
) {
  const forAnyone = await platform.content.find(http.req.path, () => find(null));
  const found = forAnyone ?? (viewer && (await find(viewer)));
  if (!found) throw notFound('file');
  return {
    found,
    isPublic: Boolean(forAnyone),
    cacheControl: forAnyone ? KEEP_FOR_A_DAY : ASK_EVERY_TIME,
  };
}

const findAsset = (db: Database, viewer: Viewer | null, episodeId: string, assetId: string) =>
  visibleEpisodes(db, viewer)
    .innerJoin('audio_assets', 'audio_assets.episode_id', 'episodes.id')
    .selectAll('audio_assets')
    .where('episodes.id', '=', episodeId)
    .where('audio_assets.id', '=', assetId)
    .executeTakeFirst();

const findCoverUser = (db: Database, viewer: Viewer | null, coverId: string) =>
  db
    .selectFrom('programs')
    .select('programs.id')
    .where('programs.cover_id', '=', coverId)
    .where(visibleTo(viewer))
    .unionAll(
      visibleEpisodes(db, viewer).select('episodes.id').where('episodes.cover_id', '=', coverId),
    )
    .executeTakeFirst();

export const mediaRoutes = [
  route({
    method: 'get',
    path: '/episodes/{id}/audio',
    summary: "Redirect to the episode's audio",
    access: 'anyone',
    status: 302,
    async handle({ platform, viewer, params, http }) {
      const { audio_path, is_outside } = await getEpisode(platform, viewer, params.id);
      // A feed's address may hold characters that a header cannot.
      return http.redirect(is_outside ? new URL(audio_path).href : audio_path);
    },
  }),
  route({
    method: 'get',
    path: '/media/{episode}/{file}',
    atRoot: true,
    summary: "An episode's audio at its permanent address, with HEAD and ranges",
    access: 'anyone',
    produces: 'audio/*',
    async handle(call) {
      const { platform, viewer, params, clientAddress, http } = call;
      const [assetId = ''] = params.file.split('.');
      const {
        found: asset,
        isPublic,
        cacheControl,
      } = await findMedia(call, (who) => findAsset(platform.db, who, params.episode, assetId));
      if (params.file !== `${asset.id}.${asset.format}`) throw notFound('file');
      if (asset.access !== 'public') {
        const successor = await successorOf(platform, viewer, params.episode, asset);
        if (!successor) return sendAudio(http.req.raw, platform, asset, ASK_EVERY_TIME);
        return new Response(null, {
          status: 302,
          headers: { location: successor, 'cache-control': ASK_EVERY_TIME },
        });
      }

      // A draft never gets an address at the store, which would work for anyone who has it.
      if (!isPublic) return sendAudio(http.req.raw, platform, asset, cacheControl);

      const delivery: AudioRequest['delivery'] = new EventEmitter();
      platform.events.emit('audio-request', {
        episodeId: params.episode,
        asset,
        userAgent: http.req.header('user-agent'),
        clientAddress,
        delivery,
      });
      const redirect = redirectToAudio(http.req.raw, platform, asset);
      if (redirect) {
        // What the store really sends is unknown, so what was asked for counts.
        delivery.emit('sent', redirect.range);
        return redirect.response;
      }
      return sendAudio(http.req.raw, platform, asset, cacheControl, (range) =>
        delivery.emit('sent', range),
      );
    },
  }),
  route({
    method: 'get',
    path: '/media/{episode}/files/{file}',
    atRoot: true,
    summary: "An episode's transcript or chapter picture",
    access: 'anyone',
    produces: '*/*',
    async handle(call) {
      const { platform, params, http } = call;
      const { found, cacheControl } = await findMedia(call, (who) =>
        visibleEpisodes(platform.db, who)
          .innerJoin('episode_files', 'episode_files.episode_id', 'episodes.id')
          .selectAll('episode_files')
          .where('episodes.id', '=', params.episode)
          .where('episode_files.id', '=', params.file.replace(/\..*/, ''))
          .where('episode_files.size_bytes', 'is not', null)
          .where('episode_files.kind', '!=', 'uncut-transcript')
          .executeTakeFirst(),
      );
      if (params.file !== fileNameOf(found)) throw notFound('file');
      return sendEpisodeFile(http.req.raw, platform, found, cacheControl);
    },
  }),
  route({
    method: 'get',
    path: '/media/covers/{id}/{file}',
    atRoot: true,
    summary: "A program's or episode's cover, in one of its sizes",
    access: 'anyone',
    produces: 'image/*',
    async handle(call) {
      const { platform, params, http } = call;
      const { cacheControl } = await findMedia(call, (who) =>
        findCoverUser(platform.db, who, params.id),
      );
      return sendCover(http.req.raw, platform, params, cacheControl);
    },
  }),
];
