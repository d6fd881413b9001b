// Brings an episode's audio here, and puts it in the enclosure's place.
import { join } from 'node:path';
import {
  AUDIO_FILE,
  encodeAsset,
  FfmpegError,
  removeAsset,
  storageUse,
  storeAsset,
  suitsFeeds,
  sweepMedia,
  UnusableAudioError,
  type AudioAsset,
} from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { notFound, Problem } from '../../platform/http/problem.ts';
import type { Platform } from '../../platform/index.ts';
import { enqueue } from '../../platform/jobs/job.ts';
import { isOutage } from '../../platform/outage.ts';
import { discardPartial, resumeDownload } from '../../platform/outbound/resume.ts';
import { describeBytes } from '../../platform/units.ts';
import { forgetAudio } from '../../processing/index.ts';
import { touchProgram } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import { findOwner, type Copy } from '../queries.ts';
import { causeOf, examine } from './formats.ts';
import { updateCopy } from './queue.ts';

export const partialPath = ({ scratch }: Platform, { id }: Pick<Copy, 'id'>) =>
  join(scratch.directory, `${id}.move`);

/** Gives the member whose quota the file counts toward, if the show has an owner. */
async function requireQuota(platform: Pick<Platform, 'db' | 'config'>, copy: Copy, bytes: number) {
  const owner = await findOwner(platform.db, copy.program_id);
  if (!owner) return null;
  const { used_bytes, quota_bytes } = await storageUse(platform, owner);
  const replaced = await platform.db
    .selectFrom('audio_assets')
    .select('size_bytes')
    .where((eb) => eb.and({ episode_id: copy.episode_id, uploader_id: owner.id }))
    .executeTakeFirst();
  const usedBytes = used_bytes - (replaced?.size_bytes ?? 0);
  if (quota_bytes === null || usedBytes + bytes <= quota_bytes) return owner.id;
  throw new Problem(
    413,
    `Its ${describeBytes(bytes)} do not fit the owner's quota of ${describeBytes(quota_bytes)}, ` +
      `of which ${describeBytes(usedBytes)} is used. Ask the admin for more room.`,
  );
}

/** The original comes first, and the asset that listeners get last. */
const attach = ({ db, config }: Platform, copy: Copy, assets: AudioAsset[], note: string | null) =>
  changeContent(db, async (trx) => {
    const { episode_id, revision } = copy;
    const current = await updateCopy(trx, copy)
      .set({ copied_audio: copy.wanted_audio, revision: revision + 1, note })
      .where('revision', '=', revision)
      .returning('id')
      .executeTakeFirst();
    if (!current) throw notFound('episode');
    if (!(await forgetAudio(trx, episode_id))) return;
    const ownerId = await requireQuota({ db: trx, config }, copy, assets[0]?.size_bytes ?? 0);
    if (revision > 0) {
      const earlier = trx.updateTable('audio_assets').where('episode_id', '=', episode_id);
      await earlier.set({ episode_id: null }).execute();
      await enqueue(trx, sweepMedia, null);
    }
    const rows = assets.map((asset, index) => ({
      ...asset,
      episode_id,
      uploader_id: index === 0 ? ownerId : null,
    }));
    await trx.insertInto('audio_assets').values(rows).execute();
    await trx
      .updateTable('episodes')
      .set({ audio_id: assets.at(-1)?.id, updated_at: Date.now() })
      .where('id', '=', episode_id)
      .execute();
    await touchProgram(trx, copy.program_id);
  });

const hasRow = (db: Database, id: string) =>
  db.selectFrom('audio_assets').select('id').where('id', '=', id).executeTakeFirst();

async function keep(platform: Platform, copy: Copy, seconds: number | null, signal: AbortSignal) {
  await using spare = platform.scratch.file();
  const file = await examine(platform.scratch, partialPath(platform, copy), spare.path, seconds);
  // The same on every try, so that a file left by a crash is written over.
  const original = await storeAsset(platform, `${copy.id}v${copy.revision}`, file);
  const assets = [original];
  try {
    if (!suitsFeeds(file.format)) assets.push(await encodeAsset(platform, original, signal));
    await attach(platform, copy, assets, file.note);
  } finally {
    for (const { id } of assets)
      if (!(await hasRow(platform.db, id))) await removeAsset(platform, id);
  }
}

function conversionRefusal({ log }: Platform, err: FfmpegError) {
  if (err.isMissing) {
    return new Problem(415, "This file's format needs ffmpeg. Ask the admin to install it.");
  }
  log.warn({ err }, 'A copied file could not be converted');
  return new Problem(415, 'This file could not be converted. It may be damaged.');
}

export async function copyAudio(platform: Platform, copy: Copy, signal: AbortSignal) {
  const episode = await platform.db
    .selectFrom('episodes')
    .select(['enclosure_url', 'stated_seconds'])
    .where('id', '=', copy.episode_id)
    .executeTakeFirst();
  if (!episode?.enclosure_url) throw notFound('episode');

  const path = partialPath(platform, copy);
  const sizeBytes = await resumeDownload(platform, episode.enclosure_url, path, {
    identity: copy.wanted_audio,
    maxBytes: AUDIO_FILE.maxBytes,
    admit: (bytes) => requireQuota(platform, copy, bytes),
    signal,
  });
  // Once in storage, and once more for an M4A that is rewritten to be checked.
  await platform.scratch.requireRoom(2 * sizeBytes);
  try {
    await keep(platform, copy, episode.stated_seconds, signal);
  } catch (error) {
    // After a restart or an outage the download is still good.
    signal.throwIfAborted();
    if (isOutage(error)) throw error;
    await discardPartial(path);
    if (error instanceof FfmpegError) throw conversionRefusal(platform, error);
    throw error instanceof UnusableAudioError ? new Problem(415, causeOf(error)) : error;
  }
  await discardPartial(path);
}
