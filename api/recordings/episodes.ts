import type { Selectable } from 'kysely';
import { addRecordedEpisode } from '../episodes/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { RIGHT_TO_LEFT } from '../platform/quote.ts';
import { chaptersOf } from './chapters.ts';
import type { Conversion } from './conversion.ts';
import { reasonsToHold } from './holding.ts';
import { loadSettings } from './settings.ts';

type Recording = Selectable<Tables['recordings']> & { program_id: string };

const MAX_TITLE_LENGTH = 255;

/** "2" for a broadcast's second part; "2.1" if that had to be kept in pieces too. */
function partNumber({ part, ending }: Recording, index: number, pieceCount: number) {
  const isOneOfSeveral = part > 1 || ending === 'split';
  return [isOneOfSeveral && part, pieceCount > 1 && index + 1].filter(Boolean).join('.');
}

function titleOf({ title, started_at }: Recording, timeZone: string, part: string) {
  const date = new Date(started_at).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone });
  // Without this left-to-right mark, the day would join such a title and leave its month.
  const mark = RIGHT_TO_LEFT.test(title) ? '\u200e' : '';
  const suffix = `, ${mark}${date}${part && ` (part ${part})`}`;
  return title.slice(0, MAX_TITLE_LENGTH - suffix.length).toWellFormed() + suffix;
}

/** Call it inside `changeContent`. */
export async function addEpisodes(trx: Database, recording: Recording, conversion: Conversion) {
  const { program_id, broadcast_id, ending } = recording;
  const { pieces } = conversion;
  const { mode } = await loadSettings(trx, program_id);
  const broadcast = await trx
    .selectFrom('broadcasts')
    .select('end_reason')
    .where('id', '=', broadcast_id)
    .executeTakeFirst();
  const schedule = await trx
    .selectFrom('schedules')
    .select('time_zone')
    .where('program_id', '=', program_id)
    .executeTakeFirst();

  for (const [index, { audio, offsetSeconds }] of pieces.entries()) {
    const offset_seconds = recording.offset_seconds + offsetSeconds;
    const reasons = reasonsToHold({
      audio,
      conversion,
      mode,
      ending,
      endReason: broadcast?.end_reason,
    });
    const isFitToPublish = reasons.length === 0 && audio.format !== 'ogg';
    const episode_id = await addRecordedEpisode(trx, {
      programId: program_id,
      authorId: recording.host_id,
      title: titleOf(
        recording,
        schedule?.time_zone ?? 'UTC',
        partNumber(recording, index, pieces.length),
      ),
      status: mode === 'publish' && isFitToPublish ? 'published' : 'draft',
      audio,
      chapters: await chaptersOf(trx, broadcast_id, offset_seconds, audio.duration_seconds),
    });
    await trx
      .insertInto('recorded_episodes')
      .values({ episode_id, broadcast_id, offset_seconds, note: reasons.join(' ') || null })
      .execute();
  }
}
