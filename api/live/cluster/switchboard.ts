import { Problem } from '../../platform/http/problem.ts';
import type { Platform } from '../../platform/index.ts';
import { MINUTE_MS } from '../../platform/units.ts';
import type { Desk } from '../desk.ts';
import type { Hub } from '../hub.ts';
import { findStream, type Stream } from '../listening.ts';
import { callHolder, findHolder, Unreachable } from './holder.ts';
import type { Answer, Calls, Holder } from './holder.ts';
import type { Lease } from './lease.ts';
import { Relay } from './relay.ts';

/** Connects a route with the hub, be that in this process or in another. */
export class Switchboard {
  readonly platform: Platform;
  readonly #hub: Hub;
  readonly #desk: Desk;
  readonly #lease: Lease;
  readonly #relays = new Map<string, Relay>();
  #complainedAt = 0;
  #isClosed = false;

  constructor(hub: Hub, desk: Desk, lease: Lease) {
    this.platform = hub.platform;
    this.#hub = hub;
    this.#desk = desk;
    this.#lease = lease;
  }

  async ask<Name extends keyof Desk>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<Answer<Name>> {
    if (this.#lease.isHeld)
      return (await Reflect.apply(this.#desk[name], undefined, values)) as Answer<Name>;
    const holder = await findHolder(this.platform.db);
    if (!holder) throw new Problem(503, 'Live radio is not running on this site at the moment.');
    return this.#call(holder, name, ...values);
  }

  /** Makes a change in the database take effect now. Should that fail, it does within a second. */
  async review() {
    await this.ask('review').catch(() => undefined);
  }

  /** The port for encoders, while one is open. */
  async encoderPort(): Promise<number | undefined> {
    if (this.#lease.isHeld) return this.#lease.address?.encoder_port ?? undefined;
    const holder = await findHolder(this.platform.db);
    return (holder && holder.held_until > Date.now() && holder.encoder_port) || undefined;
  }

  async findStream(programId: string): Promise<Stream | undefined> {
    if (this.#lease.isHeld) return findStream(this.#hub, programId);
    const relay = this.#runningRelay(programId) ?? (await this.#openRelay(programId));
    return relay?.isOnAir ? relay : undefined;
  }

  get relayedChannels() {
    return [...this.#relays.values()].map(({ channel }) => channel);
  }

  close() {
    this.#isClosed = true;
    for (const relay of this.#relays.values()) relay.close();
  }

  #runningRelay(programId: string) {
    if (this.#relays.get(programId)?.isClosed) this.#relays.delete(programId);
    return this.#relays.get(programId);
  }

  async #openRelay(programId: string) {
    const holder = await findHolder(this.platform.db);
    const description = holder && (await this.#call(holder, 'describeStream', programId));
    if (this.#isClosed) throw new Problem(503, 'The server is restarting. Try again in a moment.');
    if (!description) return undefined;
    // Another listener may have been quicker.
    const relay =
      this.#runningRelay(programId) ?? new Relay(this.platform, holder, programId, description);
    this.#relays.set(programId, relay);
    return relay;
  }

  async #call<Name extends keyof Desk>(
    holder: Holder,
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<Answer<Name>> {
    try {
      return await callHolder(this.platform, holder, name, ...values);
    } catch (error) {
      if (error instanceof Unreachable && Date.now() - this.#complainedAt > MINUTE_MS) {
        this.#complainedAt = Date.now();
        const advice = 'If it is running, check its INTERNAL_URL';
        const message = `The live process cannot be reached at ${holder.url}. ${advice}`;
        this.platform.log.warn({ err: error.cause }, message);
      }
      throw error;
    }
  }
}
