import { createSplitter, type Codec, type Frame } from '../../frames/index.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/index.ts';
import { SECOND_MS } from '../../platform/units.ts';
import { Channel } from '../channel.ts';
import type { Stream } from '../listening.ts';
import { callHolder, fetchFrom, type Answer, type Holder } from './holder.ts';

const REPORT_MS = SECOND_MS;
/** A batch may arrive in several packets, and should still cost each listener one write. */
const GATHER_MS = 25;
/** No audio for this long means that the source is away. */
const PAUSE_MS = 2 * SECOND_MS;
/** A machine that vanishes closes no connection, so unanswered reports have to tell. */
const ABANDONED_MS = 10 * SECOND_MS;

type Description = NonNullable<Answer<'describeStream'>>;

/** One stream from the holder, over one connection, for all of this process's listeners. */
export class Relay implements Stream {
  readonly channel = new Channel();
  name: string;
  codec: Codec;
  /** False while the holder keeps its listeners, but has nothing to play to new ones. */
  isOnAir = true;
  readonly #id = newId();
  readonly #platform: Platform;
  readonly #holder: Holder;
  readonly #programId: string;
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #unsent: Frame[] = [];
  #heardAt = Date.now();
  #answeredAt = Date.now();

  constructor(platform: Platform, holder: Holder, programId: string, description: Description) {
    this.#platform = platform;
    this.#holder = holder;
    this.#programId = programId;
    this.name = description.name;
    this.codec = description.codec;
    this.channel.setTitle(description.title);
    this.#reportSoon();
    // However the stream ends, its listeners' streams end too, and their players rejoin.
    this.#receive()
      .catch(() => undefined)
      .finally(() => this.close());
  }

  get isClosed() {
    return this.#closing.signal.aborted;
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#timer);
    this.#flush();
    this.channel.close();
  }

  async #receive() {
    const path = `/streams/${this.#programId}/${this.#id}`;
    const { signal } = this.#closing;
    const { body } = await fetchFrom(this.#platform, this.#holder, path, { signal });
    const splitter = createSplitter();
    for await (const bytes of body ?? []) {
      this.#heardAt = Date.now();
      if (this.#unsent.length === 0) setTimeout(() => this.#flush(), GATHER_MS);
      this.#unsent.push(...splitter.push(Buffer.from(bytes as Uint8Array)));
    }
  }

  #flush() {
    this.channel.send(this.#unsent.splice(0));
  }

  #reportSoon() {
    if (!this.isClosed) this.#timer = setTimeout(() => void this.#report(), REPORT_MS).unref();
  }

  /** Tells the holder how many listen here, and learns what is playing. */
  async #report() {
    const report = { relayId: this.#id, listeners: this.channel.listenerCount };
    if (report.listeners === 0) return this.close();
    if (Date.now() - this.#heardAt > PAUSE_MS) this.channel.forgetBurst();
    try {
      const now = await callHolder(
        this.#platform,
        this.#holder,
        'describeStream',
        this.#programId,
        report,
      );
      this.#answeredAt = Date.now();
      this.isOnAir = now !== undefined;
      this.name = now?.name ?? this.name;
      if (now) this.channel.setTitle(now.title);
    } catch {
      if (Date.now() - Math.max(this.#answeredAt, this.#heardAt) > ABANDONED_MS) this.close();
    }
    this.#reportSoon();
  }
}
