// A transcript's place sorts it by its episode's hour, and its passages take the places after it.
import type { Database } from '../../platform/database/index.ts';
import { HOUR_MS } from '../../platform/units.ts';

// Together these fill the 53 bits that a number holds exactly.
const HOURS = 2 ** 21;
const PER_HOUR = 2 ** 32;
export const PER_TRANSCRIPT = 2 ** 13;

export async function freePlace(trx: Database, time: number) {
  const first = Math.min(Math.max(Math.floor(time / HOUR_MS), 0), HOURS - 1) * PER_HOUR;
  const { place } = await trx
    .selectFrom('spoken_transcripts')
    .select((eb) => eb.fn.max<number | null>('place').as('place'))
    .where((eb) => eb.between('place', first, first + PER_HOUR - 1))
    .executeTakeFirstOrThrow();
  return (place ?? first) + PER_TRANSCRIPT;
}
