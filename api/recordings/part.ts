import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { sameFormat, type Frame, type StreamFormat } from '../frames/index.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { passingProblem } from '../platform/outage.ts';
import { SECOND_MS } from '../platform/units.ts';
import { folderOf, stretchName } from './folder.ts';
import { createOggJoiner } from './ogg-joiner.ts';
import { handOver, type Ending } from './processing.ts';

export const HEARTBEAT_MS = 4 * SECOND_MS;

export interface RecordedBroadcast {
  broadcastId: string;
  programId: string;
  hostId: string | null;
  title: string;
}

/** A frame of sound, with its place in the broadcast. */
export interface Sound {
  frame: Frame;
  offsetSeconds: number;
  /** Ogg only: the page that opened its stream. */
  headPage: Buffer | undefined;
}

interface OpenStretch {
  format: StreamFormat;
  file: FileHandle;
  bytesOf: (frame: Frame) => Buffer[];
}

/** The row and the files of one part of a broadcast, while it is written. */
export class Part {
  durationSeconds = 0;
  stretchCount = 0;
  /** We were silent so long that a worker took us for dead, and has taken the files. */
  isTakenOver = false;
  readonly #platform: Platform;
  readonly #id: string;
  readonly #heartbeat = setInterval(() => void this.#renew(), HEARTBEAT_MS).unref();
  #stretch: OpenStretch | undefined;
  #unwritten: Buffer[] = [];
  #ending: Ending | undefined;

  private constructor(platform: Platform, id: string) {
    this.#platform = platform;
    this.#id = id;
  }

  static async open(
    platform: Platform,
    broadcast: RecordedBroadcast,
    part: number,
    offsetSeconds: number,
  ) {
    const id = newId();
    await platform.db
      .insertInto('recordings')
      .values({
        id,
        program_id: broadcast.programId,
        broadcast_id: broadcast.broadcastId,
        host_id: broadcast.hostId,
        title: broadcast.title,
        part,
        offset_seconds: offsetSeconds,
        state: 'recording',
        started_at: Date.now(),
        seen_at: Date.now(),
      })
      .execute();
    return new Part(platform, id);
  }

  continuesIn(format: StreamFormat) {
    return this.#stretch !== undefined && sameFormat(this.#stretch.format, format);
  }

  /** Holds the sound until `flush`. */
  async add(sound: Sound) {
    const { frame } = sound;
    const stretch =
      (this.continuesIn(frame.format) && this.#stretch) || (await this.#startStretch(sound));
    this.#unwritten.push(...stretch.bytesOf(frame));
    this.durationSeconds += frame.durationSeconds;
  }

  async flush() {
    const bytes = Buffer.concat(this.#unwritten.splice(0));
    if (bytes.length > 0) await this.#stretch?.file.appendFile(bytes);
  }

  /** Hands over what is on disk, even if the last of it cannot be written. */
  async close(ending: Ending) {
    try {
      await this.#endStretch();
    } finally {
      this.#ending = ending;
      await this.#handOver(ending);
    }
  }

  /** If the database refuses, the heartbeat tries again, or the part would be taken for a crash's. */
  async #handOver(ending: Ending) {
    try {
      await handOver(this.#platform.db, this.#id, ending);
      clearInterval(this.#heartbeat);
    } catch (error) {
      if (!passingProblem(error)) clearInterval(this.#heartbeat);
      throw error;
    }
  }

  async #startStretch({ frame: { format }, headPage }: Sound) {
    await this.#endStretch();
    const folder = folderOf(this.#platform.config, this.#id);
    await mkdir(folder, { recursive: true });
    return (this.#stretch = {
      format,
      file: await open(join(folder, stretchName(this.stretchCount++, format)), 'a'),
      bytesOf:
        format.codec === 'opus' && headPage
          ? createOggJoiner(headPage)
          : ({ bytes }: Frame) => [bytes],
    });
  }

  async #endStretch() {
    try {
      await this.flush();
      await this.#stretch?.file.datasync();
    } finally {
      await this.#stretch?.file.close();
      this.#stretch = undefined;
    }
  }

  async #renew() {
    const { db, log } = this.#platform;
    try {
      if (this.#ending) return await this.#handOver(this.#ending);
      const { numUpdatedRows } = await db
        .updateTable('recordings')
        .set({ seen_at: Date.now() })
        .where((eb) => eb.and({ id: this.#id, state: 'recording' }))
        .executeTakeFirstOrThrow();
      this.isTakenOver = numUpdatedRows === 0n;
    } catch (err) {
      log.warn({ err }, 'A recording cannot reach the database');
    }
  }
}
