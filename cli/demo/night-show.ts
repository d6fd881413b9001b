import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../../api/platform/units.ts';
import type { Program } from '../../api/programs/index.ts';
import type { Backend } from '../backend.ts';
import { CallError, signIn, type Client } from './client.ts';
import { harbourNights } from './content/programs/harbour-nights.ts';
import { nextTune, piecesOf } from './playlist.ts';

/** Sent ahead of the clock, so that even the first listener starts with a full buffer. */
const LEAD_MS = 4 * SECOND_MS;

interface Options {
  signal: AbortSignal;
  /** How long to wait while there is no audio yet, or the site keeps the show off the air. */
  retryMs?: number;
}

/** Keeps the fallback program on air, as its owner in the browser studio, until the signal. */
export async function runNightShow(backend: Backend, { signal, retryMs = 3 * SECOND_MS }: Options) {
  const { log } = backend.platform;
  let host: Client | undefined;
  while (!signal.aborted) {
    try {
      host ??= await signIn(backend, harbourNights.owner);
      await broadcast(host, signal);
    } catch (err) {
      // The compiler cannot know that the signal changed during the awaits.
      if (signal.reason) return;
      // Trying an old password again and again would lock its owner out.
      if (!host || !(err instanceof CallError)) {
        return log.warn({ err }, `${harbourNights.title} is off the air until the next start`);
      }
      if (err.status === 401) host = undefined;
    }
    await sleep(retryMs, undefined, { signal }).catch(() => undefined);
  }
}

/** By title, so that once it is deleted the demo never takes over a visitor's own program. */
async function findProgram(host: Client): Promise<Program | undefined> {
  const { data } = await host.get<{ data: Program[] }>('/user/programs?limit=100');
  return data.findLast(({ title }) => title === harbourNights.title);
}

async function broadcast(host: Client, signal: AbortSignal) {
  const program = await findProgram(host);
  let tune = program && (await nextTune(host));
  if (!program || !tune) return;

  const session = await host.postJson<{ id: string }>(`/programs/${program.id}/studio`, {});
  let offset = 0;
  let dueAtMs = 0;
  try {
    for (; tune; tune = await nextTune(host, tune)) {
      const mp3 = await host.download(tune.audio_path);
      const title = `${tune.program.title} - ${tune.title}`;
      await host.post(`/programs/${program.id}/now-playing`, { title });
      for (const { bytes, durationMs } of piecesOf(mp3)) {
        await host.postBytes(`/studio/${session.id}/audio?offset=${offset}`, bytes);
        offset += bytes.length;
        // After a stall it carries on from now, rather than rushing to catch up.
        dueAtMs = Math.max(dueAtMs, performance.now() - LEAD_MS) + durationMs;
        await sleep(Math.max(0, dueAtMs - performance.now()), undefined, { signal });
      }
    }
  } finally {
    // A shutdown ends the broadcast itself, and after a stop the session is already gone.
    if (!signal.aborted) await host.delete(`/studio/${session.id}`).catch(() => undefined);
  }
}
