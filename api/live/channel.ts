import type { Socket } from 'node:net';
import { sameFormat, type Frame, type StreamFormat } from '../frames/index.ts';
import { KB, SECOND_MS } from '../platform/units.ts';
import { createIcyWeaver, icyBlock } from './protocol/icy.ts';

/** Enough for a browser to start at once: with 16 kB, Chromium waits more than a second. */
const BURST_BYTES = 64 * KB;
/**
 * What may queue for a listener once the kernel's buffer is full: 16 s at 128 kb/s. A little more
 * is borne for a while, since a source that catches up after a drop sends that much at once.
 */
const BACKLOG = { usualBytes: 256 * KB, maxBytes: 1536 * KB, patienceMs: 15 * SECOND_MS };

/** How many listen through another of our processes. */
export interface RelayReport {
  relayId: string;
  listeners: number;
}

interface Listener {
  socket: Socket;
  behindSince?: number;
  weaveTitles?: ReturnType<typeof createIcyWeaver>;
}

const join = (frames: Frame[]) => Buffer.concat(frames.map(({ bytes }) => bytes));

function isStalled(listener: Listener): boolean {
  const queuedBytes = listener.socket.writableLength;
  listener.behindSince =
    queuedBytes > BACKLOG.usualBytes ? (listener.behindSince ?? Date.now()) : undefined;
  if (listener.behindSince === undefined) return false;
  return queuedBytes > BACKLOG.maxBytes || Date.now() - listener.behindSince > BACKLOG.patienceMs;
}

/** One stream and its listeners, who all get the same buffers. */
export class Channel {
  format: StreamFormat | undefined;
  readonly #listeners = new Set<Listener>();
  /** The audience behind each relay, which is itself among the listeners. */
  readonly #relayed = new Map<string, number>();
  #header: Frame[] = [];
  #burst: Frame[] = [];
  #burstBytes = 0;
  #title = '';
  #titleBlock = icyBlock('');

  get listenerCount() {
    const relayed = [...this.#relayed.values()].reduce((sum, count) => sum + count, 0);
    return this.#listeners.size - this.#relayed.size + relayed;
  }

  /** A relay is one of them, whatever its audience. */
  get connectionCount() {
    return this.#listeners.size;
  }

  get title() {
    return this.#title;
  }

  /** Starts the listener a few seconds back and on a frame, without which browsers stall or fail. */
  add(socket: Socket, { withTitles, relayId }: { withTitles: boolean; relayId?: string }) {
    if (socket.destroyed) return;
    const listener = { socket, weaveTitles: withTitles ? createIcyWeaver() : undefined };
    this.#listeners.add(listener);
    if (relayId) this.#relayed.set(relayId, 0);
    socket.once('close', () => {
      this.#listeners.delete(listener);
      if (relayId) this.#relayed.delete(relayId);
    });
    this.#write(listener, join([...this.#header, ...this.#burst]));
  }

  countRelayed({ relayId, listeners }: RelayReport) {
    if (this.#relayed.has(relayId)) this.#relayed.set(relayId, listeners);
  }

  setTitle(title: string) {
    if (title !== this.#title) [this.#title, this.#titleBlock] = [title, icyBlock(title)];
  }

  /** Costs one write for each listener, so call it with a batch. */
  send(frames: Frame[]) {
    let unsent: Frame[] = [];
    for (const frame of frames) {
      if (this.format && !sameFormat(this.format, frame.format)) {
        // A change of format is a fatal error to a player, while a clean end makes it rejoin.
        this.#writeToAll(unsent);
        this.close();
        unsent = [];
      }
      this.#remember(frame);
      unsent.push(frame);
    }
    this.#writeToAll(unsent);
  }

  /** Prepares to carry the other channel's frames from here on. */
  switchTo(other: Channel) {
    const continues =
      this.connectionCount > 0 &&
      this.format &&
      other.format &&
      sameFormat(this.format, other.format);
    if (!continues) this.close();
    this.format = other.format;
    // Listeners who stay get no burst, or each handover would put them further behind.
    this.send(continues ? other.#header : [...other.#header, ...other.#burst]);
  }

  /** While the source is away, someone who rejoins must not hear its last seconds again. */
  forgetBurst() {
    this.#burst = [];
    this.#burstBytes = 0;
  }

  /** Ends every listener's stream. The channel can then start afresh. */
  close() {
    for (const { socket } of this.#listeners) {
      if (socket.writableLength > 0) socket.destroy();
      else socket.destroySoon();
    }
    this.#listeners.clear();
    this.#relayed.clear();
    this.format = undefined;
    this.#header = [];
    this.forgetBurst();
  }

  #remember(frame: Frame) {
    this.format = frame.format;
    if (frame.header === 'first') {
      this.#header = [];
      this.forgetBurst();
    }
    if (frame.header) return void this.#header.push(frame);

    this.#burst.push(frame);
    this.#burstBytes += frame.bytes.length;
    while (this.#burstBytes > BURST_BYTES && this.#burst.length > 1) {
      this.#burstBytes -= this.#burst.shift()?.bytes.length ?? 0;
    }
  }

  #writeToAll(frames: Frame[]) {
    if (frames.length === 0) return;
    const audio = join(frames);
    for (const listener of this.#listeners) this.#write(listener, audio);
  }

  #write(listener: Listener, audio: Buffer) {
    const { socket, weaveTitles } = listener;
    if (isStalled(listener)) socket.destroy();
    else if (socket.writable)
      socket.write(weaveTitles ? weaveTitles(audio, this.#titleBlock) : audio);
  }
}
