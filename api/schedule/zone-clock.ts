import { Temporal } from 'temporal-polyfill';
import { DAY_MS } from '../platform/units.ts';

const inZone = (epochMs: number, timeZone: string) =>
  Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(timeZone);

/** The zone's name as IANA spells it, or undefined. A bare offset is no zone. */
export function ianaZone(name: string): string | undefined {
  if (!/^[a-z][\w+/-]*$/i.test(name)) return undefined;
  try {
    return inZone(0, name).timeZoneId;
  } catch {
    return undefined;
  }
}

function momentNearChange(wallMs: number, timeZone: string): number {
  const wall = inZone(wallMs, 'UTC').toPlainDateTime();
  const earlier = wall.toZonedDateTime(timeZone, { disambiguation: 'earlier' });
  const isSkipped = !earlier.toPlainDateTime().equals(wall);
  const jump = isSkipped ? earlier.getTimeZoneTransition('next') : null;
  return (jump ?? earlier).epochMilliseconds;
}

/** Takes a reading of a zone's clock, counted as if it were UTC, to epoch milliseconds. */
export type ZoneClock = (wallMs: number) => number;

/**
 * A reading means the first moment at which the clock shows it or something later: the first pass
 * of a repeated hour, and the jump over a skipped one. Unlike RFC 5545's rule, this keeps readings
 * in order, so slots that meet on the clock never overlap or leave a gap.
 */
export function zoneClock(timeZone: string): ZoneClock {
  // Asking Temporal is the costly part, so it is asked once for each day.
  const offsetsMs = new Map<number, number>();
  function offsetMsOn(day: number) {
    const offsetMs = offsetsMs.get(day) ?? inZone(day * DAY_MS, timeZone).offsetNanoseconds / 1e6;
    offsetsMs.set(day, offsetMs);
    return offsetMs;
  }

  return (wallMs) => {
    const day = Math.floor(wallMs / DAY_MS);
    const offsetMs = offsetMsOn(day - 1);
    const isSteady = offsetMs === offsetMsOn(day + 2);
    return isSteady ? wallMs - offsetMs : momentNearChange(wallMs, timeZone);
  };
}
