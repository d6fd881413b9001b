import { hostname } from 'node:os';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/index.ts';
import { SECOND_MS } from '../../platform/units.ts';
import { closeAbandoned } from '../broadcasts.ts';
import { callHolder, findHolder, Unreachable, type Holder } from './holder.ts';

const LEASE_MS = 15 * SECOND_MS;
const RENEW_MS = LEASE_MS / 3;
const WATCH_MS = SECOND_MS;
/** A database that comes back may let us in a moment before it lets the holder in. */
const MAX_FAILED_RENEWALS = 5;

export type Address = Pick<Holder, 'url' | 'encoder_host' | 'encoder_port'>;

/**
 * The right to carry broadcasts, which one process has at a time while any other stands by.
 * The holder goes on while the database is away, and gives up only on finding a successor there.
 */
export class Lease {
  readonly id = newId();
  isHeld = false;
  /** Set while this process holds the lease or waits for it. */
  address: Address | undefined;
  readonly #platform: Platform;
  readonly #seat: string;
  readonly #onLost: () => void;
  #failedRenewals = 0;
  #timer: NodeJS.Timeout | undefined;
  #step: Promise<void> = Promise.resolve();

  constructor(platform: Platform, onLost: () => void) {
    this.#platform = platform;
    this.#seat = `${hostname()} ${platform.config.dataDir}`;
    this.#onLost = onLost;
  }

  /** Settles after the first try, and keeps trying. */
  async seek(address: Address) {
    this.address = address;
    await this.#take(address);
    this.#schedule();
  }

  async renew() {
    const { numUpdatedRows } = await this.#platform.db
      .updateTable('live_lease')
      .set({ held_until: Date.now() + LEASE_MS })
      .where('holder_id', '=', this.id)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0 || !this.isHeld) return;
    this.isHeld = false;
    this.#platform.log.warn('Another process has taken over live radio, so this one stands by');
    this.#onLost();
  }

  /** Lets a process that stands by take over at once. */
  async release() {
    if (!this.address) return;
    this.address = undefined;
    clearTimeout(this.#timer);
    await this.#step;
    this.isHeld = false;
    await this.#platform.db
      .deleteFrom('live_lease')
      .where('holder_id', '=', this.id)
      .execute()
      .catch(this.#complain);
  }

  #schedule() {
    const { address } = this;
    if (!address) return;
    const step = () => {
      this.#step = (this.isHeld ? this.renew() : this.#takeOver(address))
        .catch(this.#complain)
        .finally(() => this.#schedule());
    };
    this.#timer = setTimeout(step, this.isHeld ? RENEW_MS : WATCH_MS).unref();
  }

  async #takeOver(address: Address) {
    await this.#take(address);
    if (this.isHeld) this.#platform.log.info('This process has taken over live radio');
  }

  async #take(address: Address) {
    const { db } = this.#platform;
    const holder = await findHolder(db);
    if (holder && !(await this.#mayReplace(holder, address))) return;

    const row = { ...address, holder_id: this.id, seat: this.#seat };
    const lease = { ...row, held_until: Date.now() + LEASE_MS };
    const taken = await db
      .insertInto('live_lease')
      .values({ id: 1, ...lease })
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet(lease)
          .where('live_lease.holder_id', '=', holder?.holder_id ?? '')
          .where('live_lease.held_until', '=', holder?.held_until ?? 0),
      )
      .returning('id')
      .executeTakeFirst();
    if (!taken) return;
    await closeAbandoned(db);
    this.isHeld = true;
  }

  async #mayReplace(holder: Holder, { url }: Address) {
    const hasLapsed = holder.held_until < Date.now();
    const isNeighbour = holder.seat === this.#seat;
    // We have its port, so it has ended.
    if (isNeighbour && holder.url === url) return true;
    if (!hasLapsed) this.#failedRenewals = 0;
    if (!hasLapsed && !isNeighbour) return false;
    // A lease also lapses while the database is away, or by a wrong clock, so its holder is asked.
    try {
      await callHolder(this.#platform, holder, 'renewLease');
      return false;
    } catch (error) {
      if (!(error instanceof Unreachable))
        return hasLapsed && ++this.#failedRenewals >= MAX_FAILED_RENEWALS;
      // Only a neighbour is believed to be gone: between machines, a firewall may be refusing.
      return hasLapsed || error.isGone;
    }
  }

  readonly #complain = (err: unknown) => {
    this.#platform.log.warn({ err }, 'The live lease cannot reach the database');
  };
}
