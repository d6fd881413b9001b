import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Database } from '../../platform/database/index.ts';
import type { AudioRequest, LiveAudience } from '../../platform/events.ts';
import type { Platform } from '../../platform/index.ts';
import { SECOND_MS } from '../../platform/units.ts';
import { dayOf } from '../days.ts';
import { recordListens, type Heard } from './listens.ts';
import { recordAudiences, type Aired } from './live.ts';
import { addUpTo, joinSpans, secondsNeeded, spanOf } from './spans.ts';
import { visitorOf, type Visitor } from './visitor.ts';

const FLUSH_MS = 3 * SECOND_MS;
const BATCH = 200;
/** Reached only while the database is away. What comes after is not counted. */
const MAX_WAITING = 50_000;

/** Gathers listening in memory and writes it in batches, so that serving never waits for it. */
export class Counter {
  readonly #platform: Platform;
  readonly #heard = new Map<string, Heard>();
  readonly #aired = new Map<string, Aired>();
  /** Taken from the maps above, and kept until they are written. */
  readonly #batches: ((trx: Database) => Promise<void>)[] = [];
  readonly #timer: NodeJS.Timeout;
  #flushing = Promise.resolve();

  constructor(platform: Platform) {
    this.#platform = platform;
    platform.events.on('audio-request', (request) => this.#follow(request));
    platform.events.on('live-audience', (audience) => this.#addAudience(audience));
    this.#timer = setInterval(() => void this.flush(), FLUSH_MS).unref();
  }

  addParts(visitor: Visitor, episodeId: string, parts: number[]) {
    const heard = this.#heardBy(visitor, episodeId);
    for (const part of parts) heard.parts |= 1 << part;
  }

  /** Settles once all that was gathered so far is written, or has been put off to the next time. */
  flush(): Promise<void> {
    return (this.#flushing = this.#flushing
      .then(() => this.#write())
      .catch((err: unknown) => this.#platform.log.error({ err }, 'Listening was not counted yet')));
  }

  close() {
    clearInterval(this.#timer);
    return this.flush();
  }

  #follow({ episodeId, asset, clientAddress, userAgent, delivery }: AudioRequest) {
    const visitor = visitorOf(clientAddress, userAgent);
    if (!visitor) return;
    delivery.on('sent', (range) => {
      const span = spanOf(asset, range);
      if (!span) return;
      const heard = this.#heardBy(visitor, episodeId);
      heard.spans = joinSpans([...heard.spans, span]);
      heard.secondsNeeded = secondsNeeded(asset);
      // The rest of the answer can change nothing, even if it runs past midnight.
      if (addUpTo([span], heard.secondsNeeded)) delivery.removeAllListeners('sent');
    });
  }

  #heardBy(visitor: Visitor, episodeId: string): Heard {
    const day = dayOf(Date.now());
    const key = [day, episodeId, visitor.network, visitor.agent].join('\n');
    const fresh = { ...visitor, day, episodeId, spans: [], secondsNeeded: Infinity, parts: 0 };
    const heard = this.#heard.get(key) ?? fresh;
    if (this.#heard.size < MAX_WAITING) this.#heard.set(key, heard);
    return heard;
  }

  #addAudience({ broadcastId, listeners, seconds }: LiveAudience) {
    if (listeners === 0) return;
    const day = dayOf(Date.now());
    const key = `${day} ${broadcastId}`;
    const { listenerSeconds = 0, peak = 0 } = this.#aired.get(key) ?? {};
    this.#aired.set(key, {
      day,
      broadcastId,
      listenerSeconds: listenerSeconds + listeners * seconds,
      peak: Math.max(peak, listeners),
    });
  }

  async #write() {
    await this.#writeBatches();
    this.#cut(this.#heard, recordListens);
    this.#cut(this.#aired, recordAudiences);
    await this.#writeBatches();
  }

  #cut<Item extends { day: number }>(
    gathered: Map<string, Item>,
    record: (trx: Database, day: number, batch: Item[]) => Promise<void>,
  ) {
    for (const [day, items] of Map.groupBy(gathered.values(), (item) => item.day)) {
      while (items.length > 0) {
        const batch = items.splice(0, BATCH);
        this.#batches.push((trx) => record(trx, day, batch));
      }
    }
    gathered.clear();
  }

  async #writeBatches() {
    for (const write of [...this.#batches]) {
      await this.#platform.db.transaction().execute(async (trx) => {
        // Queues behind other batches and behind deletions, which lock the same roll-ups in
        // another order and would deadlock with this. It outdates no page, and no read waits for it.
        await trx.updateTable('site').set({ id: 1 }).execute();
        await write(trx);
      });
      this.#batches.shift();
      await yieldToOthers();
    }
  }
}
