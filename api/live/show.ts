import type { Updateable } from 'kysely';
import type { Codec, Frame } from '../frames/index.ts';
import { announceBroadcast } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { SECOND_MS } from '../platform/units.ts';
import { touchProgram } from '../programs/index.ts';
import { startRecording, type Recorder } from '../recordings/index.ts';
import { changeContent } from '../site/index.ts';
import type { Host } from './admission.ts';
import type { Channel } from './channel.ts';

type Row = Tables['broadcasts'];
export type EndReason = NonNullable<Row['end_reason']>;

export const HEARTBEAT_MS = 5 * SECOND_MS;

export interface Opening {
  host: Host;
  title: string;
  source: Row['source'];
  codec: Codec;
}

/** A broadcast while it runs. Its audio never waits for the database, whose writes queue behind it. */
export class Show {
  readonly id = newId();
  readonly title: string;
  readonly channel: Channel;
  host: Host;
  nowPlaying = '';
  /** When the source went away, while it may still come back. */
  interruptedAt: number | undefined;

  readonly #platform: Platform;
  readonly #opening: Opening;
  #saving: Promise<unknown> = Promise.resolve();
  #recorder: Recorder | undefined;
  #unrecorded: Frame[] | undefined = [];
  #unsent: Frame[] = [];
  #audioSeconds = 0;
  #countedAt = Date.now();
  #lastTrack: { id: string; offsetSeconds: number } | undefined;
  #reported = { listeners: 0, peak: 0, at: Date.now() };

  constructor(platform: Platform, channel: Channel, opening: Opening) {
    this.#platform = platform;
    this.#opening = opening;
    this.channel = channel;
    this.host = opening.host;
    this.title = opening.title;
    channel.setTitle(opening.title);
    void this.putOnRecord();
  }

  /** Whether it has its row. While the database refuses one, the show goes on and asks again. */
  async putOnRecord(): Promise<boolean> {
    this.#save(async () => this.#recorder ?? this.#open(this.#opening));
    await this.#saving;
    return this.#recorder !== undefined;
  }

  /** Settles once all that has happened so far is in the database. */
  get saved() {
    return this.#saving;
  }

  write(frames: Frame[]) {
    if (this.interruptedAt !== undefined) {
      this.interruptedAt = undefined;
      this.#update({ state: 'live', codec: frames[0]?.format.codec });
    }
    for (const frame of frames) {
      if (frame.title) this.setNowPlaying(frame.title);
      this.#audioSeconds += frame.durationSeconds;
      this.#unsent.push(frame);
      this.#unrecorded?.push(frame);
    }
    this.#recorder?.write(frames);
  }

  /** Sends what has gathered to the program's listeners, and gives it for the station's. */
  flush(): Frame[] {
    const frames = this.#unsent.splice(0);
    this.channel.send(frames);
    if (this.interruptedAt !== undefined) this.channel.forgetBurst();
    return frames;
  }

  setNowPlaying(title: string) {
    if (title === this.nowPlaying) return;
    this.nowPlaying = title;
    this.channel.setTitle(title || this.title);
    this.#update({ now_playing: title || null });

    // A title that lasted under a second was a correction, so the new one takes its place.
    const offsetSeconds = this.#audioSeconds;
    const isCorrection = this.#lastTrack && offsetSeconds - this.#lastTrack.offsetSeconds < 1;
    const track = (isCorrection && this.#lastTrack) || { id: newId(), offsetSeconds };
    this.#lastTrack = track;
    const row = {
      id: track.id,
      broadcast_id: this.id,
      title,
      started_at: Date.now(),
      offset_seconds: track.offsetSeconds,
    };
    this.#save((db) =>
      db
        .insertInto('broadcast_tracks')
        .values(row)
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ title }))
        .execute(),
    );
  }

  interrupt() {
    this.interruptedAt = Date.now();
    this.#update({ state: 'interrupted' });
  }

  report(listeners: number) {
    const seconds = Math.max(0, Date.now() - this.#countedAt) / SECOND_MS;
    this.#countedAt = Date.now();
    this.#platform.events.emit('live-audience', { broadcastId: this.id, listeners, seconds });
    const last = this.#reported;
    if (listeners === last.listeners && Date.now() - last.at < HEARTBEAT_MS) return;
    this.#reported = { listeners, peak: Math.max(last.peak, listeners), at: Date.now() };
    this.#update({ listeners, peak_listeners: this.#reported.peak });
  }

  async end(reason: EndReason) {
    const seen_at = this.interruptedAt ?? Date.now();
    this.#save((db) =>
      changeContent(db, async (trx) => {
        await this.#row(trx)
          .set({ state: 'ended', end_reason: reason, listeners: 0, seen_at })
          .execute();
        await touchProgram(trx, this.host.programId);
      }),
    );
    await this.#saving;
    await this.#recorder?.finish();
  }

  async #open({ host: { programId, userId }, title, source, codec }: Opening) {
    const now = Date.now();
    try {
      await changeContent(this.#platform.db, async (trx) => {
        await trx
          .insertInto('broadcasts')
          .values({
            id: this.id,
            program_id: programId,
            host_id: userId,
            title,
            source,
            codec,
            state: 'live',
            started_at: now,
            seen_at: now,
          })
          .execute();
        await trx.deleteFrom('source_refusals').where('program_id', '=', programId).execute();
        await announceBroadcast(trx, { id: this.id, programId, hostId: userId });
        await touchProgram(trx, programId);
      });
      this.#recorder = startRecording(this.#platform, {
        broadcastId: this.id,
        programId,
        hostId: userId,
        title,
      });
      // After a failed try, the recording and so its track times begin here.
      if (this.#unrecorded) this.#recorder.write(this.#unrecorded);
      else this.#audioSeconds = 0;
    } finally {
      this.#unrecorded = undefined;
    }
  }

  #row(db: Database) {
    return db.updateTable('broadcasts').where('id', '=', this.id).where('state', '!=', 'ended');
  }

  #update(changes: Updateable<Row>) {
    this.#save((db) =>
      this.#row(db)
        .set({ ...changes, seen_at: Date.now() })
        .execute(),
    );
  }

  #save(write: (db: Database) => Promise<unknown>) {
    const { db, log } = this.#platform;
    this.#saving = this.#saving
      .then(() => write(db))
      .catch((err: unknown) => log.error({ err }, "A broadcast's state could not be saved"));
  }
}
