import { UnknownFormatError, type Frame } from '../frames/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { SECOND_MS } from '../platform/units.ts';
import { STATION } from './addresses.ts';
import { admit } from './admission.ts';
import { Channel } from './channel.ts';
import { noteRefusal, Refusal } from './refusals.ts';
import { Show, type EndReason } from './show.ts';
import { Source, type SourceOffer } from './source.ts';
import { chooseForStation } from './station-choice.ts';
import { Station } from './station.ts';

/** Nearly all of a listener's cost is the kernel's time for each write, so audio goes in batches. */
const BATCH_MS = 500;
const REVIEW_MS = SECOND_MS;
/** After a network drop the old connection lingers; its host's new one may then take its place. */
const STALE_SOURCE_MS = 3 * SECOND_MS;

/** The sources and shows of this process, by program. */
export class Hub {
  readonly platform: Platform;
  readonly station = new Station();
  readonly shows = new Map<string, Show>();
  readonly #sources = new Map<string, Source>();
  readonly #ending = new Set<Promise<unknown>>();
  readonly #timers: NodeJS.Timeout[];
  #reviewing: Promise<void> | undefined;
  #isClosed = false;

  constructor(platform: Platform) {
    this.platform = platform;
    this.#timers = [
      setInterval(() => this.#flush(), BATCH_MS).unref(),
      setInterval(() => void (this.#reviewing ?? this.review()), REVIEW_MS).unref(),
    ];
  }

  /** Gives the source the program's mount, or throws a Refusal. */
  async connect(request: SourceOffer): Promise<Source> {
    const { programId, userId } = request.host;
    const { programTitle } = await admit(this.platform.db, request.host);
    const current = this.#sources.get(programId);
    const givesWay = current?.host.userId === userId && current.silentMs > STALE_SOURCE_MS;
    if (this.#isClosed) throw new Problem(503, 'The server is restarting. Try again in a moment.');
    if (current && !givesWay) throw new Refusal('mount-in-use', programId);
    if (current) this.disconnect(current);

    const source = new Source(request, programTitle);
    this.#sources.set(programId, source);
    return source;
  }

  /** Takes the source's next bytes. One that sends what we cannot carry is dropped, and told why. */
  feed(source: Source, bytes: Buffer): Refusal | undefined {
    if (this.#sources.get(source.host.programId) !== source) return undefined;
    try {
      this.#air(source, source.split(bytes));
      return undefined;
    } catch (error) {
      if (!(error instanceof UnknownFormatError)) throw error;
      const refusal = new Refusal('unknown-format', source.host.programId, error.message);
      this.#drop(source, refusal);
      return refusal;
    }
  }

  /** The show waits for its host for the grace period, with its listeners still connected. */
  disconnect(source: Source) {
    const { programId } = source.host;
    if (this.#sources.get(programId) !== source) return;
    this.#sources.delete(programId);
    source.hangUp();
    const show = this.shows.get(programId);
    if (show && show.interruptedAt === undefined) show.interrupt();
  }

  /** The host says that the show is over. */
  async finish(source: Source) {
    const show = this.shows.get(source.host.programId);
    this.disconnect(source);
    if (show?.host.userId === source.host.userId)
      await Promise.all([this.#end(show, 'finished'), this.review()]);
  }

  /** False when the program has neither a show nor a source. */
  async setNowPlaying(programId: string, title: string): Promise<boolean> {
    const [show, source] = [this.shows.get(programId), this.#sources.get(programId)];
    if (source && source.host.userId !== show?.host.userId) source.firstTitle = title;
    else show?.setNowPlaying(title);
    await show?.saved;
    return Boolean(show ?? source);
  }

  channelOf(programId: string): Channel | undefined {
    return programId === STATION ? this.station.channel : this.shows.get(programId)?.channel;
  }

  listenersOf(show: Show): number {
    const viaStation = this.station.show === show ? this.station.channel.listenerCount : 0;
    return show.channel.listenerCount + viaStation;
  }

  countConnections(relayed: Channel[]) {
    const channels = [this.station, ...this.shows.values()].map(({ channel }) => channel);
    const listeners = [...channels, ...relayed].reduce(
      (sum, { connectionCount }) => sum + connectionCount,
      0,
    );
    return { sources: this.#sources.size, listeners };
  }

  /** Brings what runs here into line with the database, where any process may have changed it. */
  review(): Promise<void> {
    const reviewing = (this.#reviewing ?? Promise.resolve())
      .then(() => this.#review())
      .catch((err: unknown) =>
        this.platform.log.error({ err }, 'Live broadcasts could not be reviewed'),
      )
      .finally(() => {
        if (this.#reviewing === reviewing) this.#reviewing = undefined;
      });
    return (this.#reviewing = reviewing);
  }

  async close() {
    this.#isClosed = true;
    this.#timers.forEach(clearInterval);
    await this.#reviewing;
    this.endAll();
    await Promise.all(this.#ending);
  }

  endAll() {
    for (const show of this.shows.values())
      void this.#end(show, this.#hasSignedOff(show) ? 'finished' : 'shutdown');
    for (const source of this.#sources.values()) this.disconnect(source);
    this.station.channel.close();
  }

  #air(source: Source, frames: Frame[]) {
    const { host, title, kind } = source;
    if (!frames[0]) return;
    let show = this.shows.get(host.programId);
    if (show?.host.userId !== host.userId) {
      // Another host within the grace period is a new broadcast, for the same listeners.
      if (show) void this.#end(show, 'finished', { keepListeners: true });
      const opening = { host, title, source: kind, codec: frames[0].format.codec };
      show = new Show(this.platform, show?.channel ?? new Channel(), opening);
      this.shows.set(host.programId, show);
      show.setNowPlaying(source.firstTitle);
      // The station may want it at once.
      void this.review();
    }
    show.host = host;
    show.write(frames);
    // Until the first batch is out, a listener could not even be told the format.
    if (!show.channel.format) this.#flushShow(show);
  }

  #flush() {
    for (const show of this.shows.values()) this.#flushShow(show);
  }

  #flushShow(show: Show) {
    const frames = show.flush();
    if (show !== this.station.show) return;
    this.station.channel.setTitle(show.nowPlaying || show.title);
    this.station.channel.send(frames);
  }

  async #review() {
    const { db, config } = this.platform;
    for (const source of this.#sources.values()) {
      if (source.silentMs > config.live.silenceMs)
        this.#drop(source, new Refusal('silent', source.host.programId));
    }
    for (const show of [...this.shows.values()]) {
      const reason = await this.#reasonToEnd(show);
      if (reason) void this.#end(show, reason);
      else show.report(this.listenersOf(show));
    }

    const onAir = [...this.shows].map(([programId, show]) => ({
      programId,
      isLive: show.interruptedAt === undefined,
    }));
    const chosen = await chooseForStation(db, onAir);
    this.station.carry(this.shows.get(chosen ?? ''), config.live.graceMs);
  }

  async #reasonToEnd(show: Show): Promise<EndReason | undefined> {
    const { db, config } = this.platform;
    const isOnRecord = await show.putOnRecord();
    const row = await db
      .selectFrom('broadcasts')
      .select('state')
      .where('id', '=', show.id)
      .executeTakeFirst();
    if (isOnRecord && (!row || row.state === 'ended')) return 'stopped';
    try {
      await admit(db, show.host);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Replacing a key or letting a guest host go, just after their show, is only tidying up.
      if (this.#hasSignedOff(show) && error.reason !== 'suspended') return 'finished';
      void this.#track(noteRefusal(db, error));
      return 'refused';
    }
    const isOverdue = Date.now() - (show.interruptedAt ?? Infinity) >= config.live.graceMs;
    return isOverdue && this.#hasSignedOff(show) ? 'finished' : undefined;
  }

  #hasSignedOff(show: Show) {
    return this.#sources.get(show.host.programId)?.host.userId !== show.host.userId;
  }

  #drop(source: Source, refusal: Refusal) {
    this.disconnect(source);
    void this.#track(noteRefusal(this.platform.db, refusal));
  }

  #end(show: Show, reason: EndReason, { keepListeners = false } = {}) {
    const { programId, userId } = show.host;
    if (this.shows.get(programId) !== show) return undefined;
    this.#flushShow(show);
    this.shows.delete(programId);
    if (this.station.show === show) this.station.show = undefined;
    if (!keepListeners) show.channel.close();

    const source = this.#sources.get(programId);
    if (source?.host.userId === userId) this.disconnect(source);
    return this.#track(show.end(reason));
  }

  /** Work that nobody waits for, except a shutdown. */
  #track(work: Promise<unknown>) {
    const tracked = work
      .catch((err: unknown) => this.platform.log.error({ err }, 'Live housekeeping failed'))
      .finally(() => this.#ending.delete(tracked));
    this.#ending.add(tracked);
    return tracked;
  }
}
