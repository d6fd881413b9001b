import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { episodeFileKey, releaseEpisodeFiles } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import type { FileRule, ReceivedFile } from '../../platform/http/body.ts';
import { invalid } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/index.ts';
import { discardFile } from '../../platform/trash.ts';
import { MB } from '../../platform/units.ts';
import { askWorker } from '../../platform/worker-thread.ts';
import { changeExtras, requireOwnExtras } from '../extras.ts';
import { requireEditableEpisode } from '../queries.ts';
import type { Standardized } from './standardize.ts';
import { INLINE_BYTES, inTurn } from './stored.ts';

export const TRANSCRIPT_FILE = { field: 'file', maxBytes: 10 * MB } satisfies FileRule;

const WORKER = { name: 'standardize-worker', moduleUrl: import.meta.url };

async function check({ path, sizeBytes }: ReceivedFile, language: string) {
  if (sizeBytes > INLINE_BYTES) {
    return inTurn(() => askWorker<Standardized>(WORKER, { path, language }));
  }
  const { standardize } = await import('./standardize.ts');
  return standardize(await readFile(path), language);
}

const releaseFiles = (trx: Database, episodeId: string) =>
  releaseEpisodeFiles(trx, episodeId, ['transcript', 'uncut-transcript']);

export const removeTranscript = (db: Database, viewer: Viewer, id: string) =>
  changeExtras(db, viewer, { id, what: 'Transcript removed' }, (trx) => releaseFiles(trx, id));

/** A file that is refused leaves the present transcript as it is. */
export async function replaceTranscript(
  { db, storage }: Platform,
  viewer: Viewer,
  episodeId: string,
  file: ReceivedFile | undefined,
) {
  const language = await requireOwnExtras(db, await requireEditableEpisode(db, viewer, episodeId));
  if (!file) throw invalid('file', 'Choose a WebVTT, SRT or JSON file.');
  const checked = await check(file, language);
  if ('fault' in checked) throw invalid('file', checked.fault);

  const id = newId();
  const sizeBytes = await storage.put(episodeFileKey(id), Readable.from(Buffer.from(checked.text)));
  await changeExtras(db, viewer, { id: episodeId, what: 'New transcript' }, async (trx) => {
    await releaseFiles(trx, episodeId);
    await trx
      .insertInto('episode_files')
      .values({
        id,
        episode_id: episodeId,
        kind: 'transcript',
        source_url: '',
        content_type: checked.contentType,
        rel: 'captions',
        size_bytes: sizeBytes,
        created_at: Date.now(),
      })
      .execute();
  }).catch(async (error: unknown) => {
    await discardFile({ db }, episodeFileKey(id));
    throw error;
  });
}
