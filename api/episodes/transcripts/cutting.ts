// After a trim, gives an episode copies of its transcript that match the audio.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { episodeFileKey } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/index.ts';
import type { Job } from '../../platform/jobs/job.ts';
import { discardFile } from '../../platform/trash.ts';
import { askWorker } from '../../platform/worker-thread.ts';
import { findTranscriptCut, transcriptCutting } from '../../processing/index.ts';
import { touchProgram } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import { listEpisodeFiles, type EpisodeFile } from '../files.ts';
import type { Cut } from './cut.ts';
import { inTurn } from './stored.ts';
import { formatOf } from './transcript.ts';
import type { Written } from './write.ts';

const WORKER = { name: 'cut-worker', moduleUrl: import.meta.url };

async function findWork(db: Database, episodeId: string) {
  const cut = await findTranscriptCut(db, episodeId);
  const files = await listEpisodeFiles(db, { episodeId }, 'uncut-transcript');
  const shown = await listEpisodeFiles(db, { episodeId }, 'transcript');
  const program = await db
    .selectFrom('episodes')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .select(['programs.id', 'programs.language'])
    .where('episodes.id', '=', episodeId)
    .executeTakeFirst();
  const isDue = files.length > 0 && shown.every(({ size_bytes }) => size_bytes === null);
  return isDue && cut && program ? { cut, files, program } : undefined;
}

async function storeCopy({ storage }: Platform, file: EpisodeFile, language: string, cut: Cut) {
  const label = { format: formatOf(file), language: file.language ?? language };
  const bytes = await buffer(await storage.read(episodeFileKey(file.id)));
  const written = await inTurn(() => askWorker<Written | undefined>(WORKER, { bytes, label, cut }));
  const id = newId();
  const content = Readable.from(written ? Buffer.from(written.text) : bytes);
  return {
    ...file,
    id,
    kind: 'transcript',
    content_type: written?.contentType ?? file.content_type,
    size_bytes: await storage.put(episodeFileKey(id), content),
    created_at: Date.now(),
  } satisfies EpisodeFile;
}

export const cutTranscripts: Job<{ episodeId: string }> = {
  ...transcriptCutting,
  async run(platform, { episodeId }) {
    const { db } = platform;
    const work = await findWork(db, episodeId);
    if (!work) return;
    const copies: EpisodeFile[] = [];
    let isKept = false;
    try {
      for (const file of work.files) {
        copies.push(await storeCopy(platform, file, work.program.language, work.cut));
      }
      isKept = await changeContent(db, async (trx) => {
        // A later trim has a job of its own, and a later upload needs none.
        const now = await findWork(trx, episodeId);
        if (!isDeepStrictEqual(now?.cut, work.cut) || now?.files[0]?.id !== work.files[0]?.id) {
          return false;
        }
        await trx.insertInto('episode_files').values(copies).execute();
        await touchProgram(trx, work.program.id);
        return true;
      });
    } finally {
      if (!isKept) for (const { id } of copies) await discardFile(platform, episodeFileKey(id));
    }
  },
};
