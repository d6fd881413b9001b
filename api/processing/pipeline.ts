// Brings an episode's files in line with its row. Each step is saved, so a second run goes on.
import { hasFfmpeg, measureSound, suitsFeeds, type AudioAsset } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import { touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { makeEdition, makePlainEdition } from './edition.ts';
import { adoptEmbeddedCover } from './embedded-cover.ts';
import { measureHeader } from './header.ts';
import {
  appliedRecipe,
  isTrimmed,
  loadAsset,
  recipeText,
  soundIn,
  untouched,
  updateRow,
  type AudioRow,
  type Recipe,
} from './recipe.ts';
import { addTail, dropUnfinished, openAsset, release } from './release.ts';
import { makeDataSaver, makeQuickStart } from './renditions.ts';
import { openWorkbench, type Workbench } from './workbench.ts';

const currentAsset = (db: Database, { episode_id }: AudioRow) =>
  db
    .selectFrom('episodes')
    .innerJoin('audio_assets', 'audio_assets.id', 'episodes.audio_id')
    .selectAll('audio_assets')
    .select('episodes.program_id')
    .where('episodes.id', '=', episode_id)
    .executeTakeFirstOrThrow()
    .then(({ program_id, ...asset }) => ({ programId: program_id, asset }));

const isMade = (row: AudioRow, recipe: Recipe, current: AudioAsset) =>
  suitsFeeds(current.format) && row.applied === recipeText(recipe);

async function runWithoutFfmpeg(bench: Workbench, asked: AudioRow) {
  const { db } = bench.platform;
  const plain = untouched(asked.source_id);
  const { asset: current } = await currentAsset(db, asked);
  const hasEdition =
    suitsFeeds(current.format) && appliedRecipe(asked).source_id === asked.source_id;
  // An edit that cannot be made now must not undo the one before it.
  const mustWait = isTrimmed(asked) || (asked.is_levelled === 1 && hasEdition);
  let row: AudioRow | undefined = asked;
  if (!mustWait && !isMade(asked, plain, current)) {
    const edition = await makePlainEdition(bench, await loadAsset(db, asked.source_id));
    if (edition) row = await changeContent(db, (trx) => release(trx, asked, plain, edition));
  }
  if (row) await updateRow(db, row, { state: 'needs-ffmpeg' });
}

async function measureSource(bench: Workbench, row: AudioRow, source: AudioAsset) {
  const { platform, signal } = bench;
  const file = await bench.fetch(source);
  const sound = await measureSound(platform, file, signal);
  await measureHeader(bench, source);
  if (sound.hasPicture) await adoptEmbeddedCover(bench, row.episode_id, source);
  await updateRow(platform.db, row, { source_sound: JSON.stringify(sound) });
  return sound;
}

async function runWithFfmpeg(bench: Workbench, asked: AudioRow) {
  const { platform, signal } = bench;
  const { db } = platform;
  const source = await loadAsset(db, asked.source_id);
  const sourceSound = soundIn(asked.source_sound) ?? (await measureSource(bench, asked, source));
  const { programId, asset: current } = await currentAsset(db, asked);

  const made = isMade(asked, asked, current)
    ? { asset: current, sound: current.id === source.id ? sourceSound : soundIn(asked.sound) }
    : await makeEdition(bench, source, sourceSound, asked);
  const row = await changeContent(db, (trx) => release(trx, asked, asked, made.asset));
  if (!row) return;
  // A failure from here on belongs to the revision that the release began.
  asked.revision = row.revision;

  const edition = await loadAsset(db, made.asset.id);
  const sound = made.sound ?? (await measureSound(platform, await bench.fetch(edition), signal));
  const quickStart = row.quick_start_id ? undefined : await makeQuickStart(bench, edition, sound);
  const dataSaver = row.data_saver_id ? undefined : await makeDataSaver(bench, edition);
  await changeContent(db, async (trx) => {
    const done = { state: 'done', sound: JSON.stringify(sound) } as const;
    if (!(await updateRow(trx, row, { ...done, data_saver_id: dataSaver?.id }))) return;
    const quick_start_id = row.quick_start_id ?? quickStart?.id ?? (await addTail(trx, edition));
    await updateRow(trx, row, { quick_start_id });
    for (const asset of [quickStart, dataSaver]) if (asset) await openAsset(trx, asset.id);
    await dropUnfinished(trx, row.episode_id);
    await touchProgram(trx, programId);
  });
}

export async function runPipeline(platform: Platform, row: AudioRow, signal: AbortSignal) {
  await using bench = openWorkbench(platform, row.episode_id, signal);
  await ((await hasFfmpeg(platform.config)) ? runWithFfmpeg : runWithoutFfmpeg)(bench, row);
}
