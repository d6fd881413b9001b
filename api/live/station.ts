import type { Database } from '../platform/database/index.ts';
import { scheduledPrograms } from '../schedule/index.ts';
import { changeContent } from '../site/index.ts';
import { Channel } from './channel.ts';
import type { Show } from './show.ts';

export async function fallbackProgramId(db: Database): Promise<string | null> {
  const station = await db
    .selectFrom('station')
    .select('fallback_program_id')
    .executeTakeFirstOrThrow();
  return station.fallback_program_id;
}

export const setFallbackProgram = (db: Database, programId: string | null) =>
  changeContent(db, (trx) =>
    trx.updateTable('station').set({ fallback_program_id: programId }).execute(),
  );

/** The scheduled program that is on air, else the fallback. One whose source is away comes last. */
export async function chooseForStation(
  db: Database,
  onAir: { programId: string; isLive: boolean }[],
) {
  if (onAir.length === 0) return undefined;
  const wanted = [...(await scheduledPrograms(db, Date.now())), await fallbackProgramId(db)];
  const candidates = wanted.flatMap((id) => onAir.filter(({ programId }) => programId === id));
  return (candidates.find(({ isLive }) => isLive) ?? candidates[0])?.programId;
}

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
