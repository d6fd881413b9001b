import { Channel } from './channel.ts';
import type { Show } from './show.ts';

/** The station's own stream, which carries one show after another to the same listeners. */
export class Station {
  readonly channel = new Channel();
  show: Show | undefined;
  #quietSince = Date.now();

  /** With no show, listeners are kept for `patienceMs`, in case the next is about to begin. */
  carry(show: Show | undefined, patienceMs: number) {
    if (show && show !== this.show) this.channel.switchTo(show.channel);
    if (show) this.#quietSince = Date.now();
    else if (Date.now() - this.#quietSince >= patienceMs) this.channel.close();
    if (!show || show.interruptedAt !== undefined) this.channel.forgetBurst();
    this.show = show;
  }
}
