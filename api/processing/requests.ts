// What a team can ask for. The caller has checked that it may, and is inside `changeContent`.
import { attachUpload, suitsFeeds, type Upload } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { adoptEpisode } from './catch-up.ts';
import { processAudio } from './jobs.ts';
import { shelveChapters, type ChapterRow } from './marks/index.ts';
import {
  findAudioRow,
  isTrimmed,
  loadAsset,
  recipeText,
  untouched,
  updateRow,
  type AudioRow,
  type Recipe,
} from './recipe.ts';
import { addTail, release } from './release.ts';
import type { AudioChanges } from './schemas.ts';
import { levelsAudio } from './settings.ts';

const MIN_SECONDS = 1;

/** Call it in the transaction that gives a new episode its audio. */
export async function startProcessing(trx: Database, programId: string, assetId: string) {
  const source = await loadAsset(trx, assetId);
  const episodeId = source.episode_id ?? '';
  await trx
    .insertInto('episode_audio')
    .values({
      episode_id: episodeId,
      source_id: assetId,
      is_levelled: toFlag(await levelsAudio(trx, programId)),
      state: 'working',
      applied: recipeText(untouched(assetId)),
      quick_start_id: await addTail(trx, source),
      updated_at: Date.now(),
    })
    .execute();
  await enqueue(trx, processAudio, { episodeId });
}

export async function requireAudioRow(db: Database, episodeId: string) {
  await adoptEpisode(db, episodeId);
  const row = await findAudioRow(db, episodeId);
  if (!row) throw new Problem(409, "This episode's audio comes from an outside feed.");
  return row;
}

async function request(trx: Database, row: AudioRow, recipe: Recipe) {
  const { source_id, start_seconds, end_seconds, is_levelled } = recipe;
  const changes = {
    source_id,
    start_seconds,
    end_seconds,
    is_levelled,
    source_sound: source_id === row.source_id ? row.source_sound : null,
    cut_marks: row.cut_marks,
    revision: row.revision + 1,
    state: 'working',
    fault: null,
  } as const;
  if (!(await updateRow(trx, row, changes))) {
    throw new Problem(409, 'The audio has just changed. Try again.');
  }
  await enqueue(trx, processAudio, { episodeId: row.episode_id });
  return { ...row, ...changes };
}

/** An original that can be played as it is takes over at once; any other, when it is converted. */
async function useOriginal(trx: Database, row: AudioRow, sourceId: string, isLevelled: 0 | 1) {
  const plain = untouched(sourceId);
  const asked = await request(trx, row, { ...plain, is_levelled: isLevelled });
  const source = await loadAsset(trx, sourceId);
  if (suitsFeeds(source.format)) await release(trx, asked, plain, source);
}

/** The file's own chapters, if it has any, take the place of the episode's. */
export async function replaceAudio(
  trx: Database,
  episodeId: string,
  upload: Upload,
  chapters: ChapterRow[],
) {
  const row = shelveChapters(await requireAudioRow(trx, episodeId), upload.id, chapters);
  await attachUpload(trx, upload, episodeId, 'team');
  await useOriginal(trx, row, upload.id, row.is_levelled);
}

export async function restoreAudio(trx: Database, episodeId: string, originalId?: string) {
  const row = await requireAudioRow(trx, episodeId);
  const id = originalId ?? row.source_id;
  const original = await trx
    .selectFrom('audio_assets')
    .select('id')
    .where((eb) => eb.and({ id, episode_id: episodeId, role: 'original' }))
    .executeTakeFirst();
  if (!original) throw invalid('original_id', 'This episode has no such original');
  await useOriginal(trx, row, id, 0);
}

export async function retryAudio(trx: Database, episodeId: string) {
  const row = await requireAudioRow(trx, episodeId);
  if (row.state !== 'working') await request(trx, row, row);
}

export async function editAudio(
  trx: Database,
  episodeId: string,
  asked: AudioChanges,
  hasFfmpeg: boolean,
) {
  const row = await requireAudioRow(trx, episodeId);
  const { duration_seconds } = await loadAsset(trx, row.source_id);
  const start = asked.start_seconds ?? row.start_seconds;
  const wantedEnd = asked.end_seconds === undefined ? row.end_seconds : asked.end_seconds;
  const end = Math.min(wantedEnd ?? Infinity, duration_seconds);
  const recipe = {
    source_id: row.source_id,
    start_seconds: start,
    end_seconds: end < duration_seconds ? end : null,
    is_levelled: toFlag(asked.is_levelled) ?? row.is_levelled,
  };
  if (isTrimmed(recipe) && end - start < MIN_SECONDS) {
    throw invalid('start_seconds', `Keep at least ${MIN_SECONDS} second between start and end`);
  }
  if (recipeText(recipe) === recipeText(row)) return;
  if (!hasFfmpeg && (isTrimmed(recipe) || recipe.is_levelled)) {
    throw new Problem(409, "Trimming and levelling need ffmpeg. Ask the site's admin for it.");
  }
  await request(trx, row, recipe);
}
