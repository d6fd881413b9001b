// Files from before headers were measured have none on record.
import { headerBytesOf, suitsFeeds, type AudioAsset } from '../media/index.ts';
import { changeContent } from '../site/index.ts';
import { loadAsset, updateRow, type AudioRow } from './recipe.ts';
import { addTail, startsSlowly } from './release.ts';
import type { Workbench } from './workbench.ts';

export async function measureHeader(bench: Workbench, asset: AudioAsset): Promise<AudioAsset> {
  if (asset.header_bytes > 0 || !suitsFeeds(asset.format)) return asset;
  const header_bytes = headerBytesOf((await bench.fetch(asset)).path, asset.format);
  await changeContent(bench.platform.db, (trx) =>
    trx.updateTable('audio_assets').set({ header_bytes }).where('id', '=', asset.id).execute(),
  );
  return { ...asset, header_bytes };
}

/** What an adopted episode can have with no ffmpeg: true download counts, and a quick start. */
export async function skipHeader(bench: Workbench, row: AudioRow) {
  const { db } = bench.platform;
  const source = await measureHeader(bench, await loadAsset(db, row.source_id));
  if (!startsSlowly(source)) return;
  await changeContent(db, async (trx) => {
    const isCurrent = await updateRow(trx, row, {});
    if (isCurrent) await updateRow(trx, row, { quick_start_id: await addTail(trx, source) });
  });
}
