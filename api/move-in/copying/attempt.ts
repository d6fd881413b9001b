// One try at an episode, and whether another follows.
import { Problem } from '../../platform/http/problem.ts';
import type { Platform } from '../../platform/index.ts';
import { isDenial, passingProblem } from '../../platform/outage.ts';
import { FetchError } from '../../platform/outbound/fetch-error.ts';
import { discardPartial } from '../../platform/outbound/resume.ts';
import { HOUR_MS, SECOND_MS } from '../../platform/units.ts';
import { copyExtras, isFeedFault } from '../../podcasts/index.ts';
import { queueComparison } from '../comparison-job.ts';
import type { Copy } from '../queries.ts';
import { copyAudio, partialPath } from './audio.ts';
import { holdLease, updateCopy } from './queue.ts';

const RETRY_DELAYS_MS = [10, 60, 300, 1800].map((seconds) => seconds * SECOND_MS);
/** Mostly these are dead links, for which the owner should not be kept waiting. */
const EXTRAS_RETRIES = 2;
const OWN_FAULT_RETRY_MS = 5 * 60 * SECOND_MS;
const MAX_RETRY_AFTER_MS = 6 * HOUR_MS;

interface Fault {
  message: string;
  retries: number;
  retryAfterMs?: number;
  /** Our own disk is full or our store is away, so it uses up no retry. */
  isOutage?: boolean;
}

function faultOf({ log }: Platform, copy: Copy, err: unknown): Fault {
  const retries = RETRY_DELAYS_MS.length;
  const passing = passingProblem(err);
  if (passing) {
    return {
      message: `The audio could not be copied. ${passing.message}`,
      retries,
      isOutage: !isDenial(err),
    };
  }
  if (!isFeedFault(err)) {
    log.error({ err, episode: copy.episode_id }, 'An episode could not be copied');
    return { message: "It could not be stored. The server's log says why.", retries };
  }
  const facts = err instanceof FetchError ? err.facts : {};
  const isLasting = facts.isLasting ?? (err instanceof Problem && err.status < 500);
  return {
    message: `The audio could not be copied. ${err.message}`,
    retries: isLasting ? 0 : retries,
    retryAfterMs: facts.retryAfterMs,
  };
}

/** A fault of the audio comes first. */
async function copyAll(platform: Platform, copy: Copy, signal: AbortSignal) {
  const faults: Fault[] = [];
  const note = (error: unknown) => {
    if (!signal.aborted) faults.push(faultOf(platform, copy, error));
    return [];
  };
  if (copy.copied_audio !== copy.wanted_audio) await copyAudio(platform, copy, signal).catch(note);
  // A process may have died between storing the audio and removing its download.
  else await discardPartial(partialPath(platform, copy));
  const wanted = { art: true, chapterPictures: true };
  const messages = await copyExtras(platform, copy.episode_id, wanted, signal).catch(note);
  return [...faults, ...messages.map((message): Fault => ({ message, retries: EXTRAS_RETRIES }))];
}

function outcomeOf({ failures }: Copy, faults: Fault[]) {
  const [first] = faults;
  if (!first) return { state: 'copied', fault: null, due_at: 0 } as const;
  if (first.isOutage) {
    return {
      state: 'waiting',
      fault: first.message,
      due_at: Date.now() + OWN_FAULT_RETRY_MS,
    } as const;
  }
  const record = { failures: failures + 1, fault: faults.map(({ message }) => message).join(' ') };
  if (failures >= first.retries) return { ...record, state: 'failed', due_at: 0 } as const;
  const askedMs = Math.min(first.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS);
  const due_at = Date.now() + Math.max(RETRY_DELAYS_MS[failures] ?? 0, askedMs);
  return { ...record, state: 'waiting', due_at } as const;
}

/** Gives the time of the next try, if there is to be one. */
export async function attemptCopy(platform: Platform, copy: Copy, signal: AbortSignal) {
  const { db } = platform;
  const faults = await copyAll(platform, copy, signal);
  const isWanted = await holdLease(db, copy);
  // Partial files count toward no quota, so only those that a retry may finish are kept.
  if (!isWanted || faults[0]?.retries === 0) await discardPartial(partialPath(platform, copy));
  if (signal.aborted) return undefined;

  const outcome = outcomeOf(copy, faults);
  // An item that changed meanwhile stays in the queue.
  await updateCopy(db, copy).set(outcome).where('fingerprint', '=', copy.fingerprint).execute();
  if (outcome.state === 'waiting') return outcome.due_at;
  await queueComparison(db, copy.program_id);
  return undefined;
}
