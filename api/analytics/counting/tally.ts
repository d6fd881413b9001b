import { sql } from 'kysely';
import type { Database } from '../../platform/database/index.ts';

/** Each roll-up's key, and the columns that add up. */
const ROLL_UPS = {
  program_days: { key: ['program_id', 'day'], sums: ['downloads', 'listeners', 'live_seconds'] },
  episode_days: { key: ['episode_id', 'day'], sums: ['downloads', 'web_plays'] },
  episode_totals: { key: ['episode_id'], sums: ['downloads'] },
  app_days: { key: ['program_id', 'day', 'episode_id', 'app', 'device'], sums: ['downloads'] },
  part_days: { key: ['episode_id', 'day', 'part'], sums: ['web_plays'] },
  program_totals: { key: ['program_id'], sums: ['downloads'] },
  program_app_days: { key: ['program_id', 'day', 'app', 'device'], sums: ['downloads'] },
  program_play_days: { key: ['program_id', 'day'], sums: ['web_plays'] },
  program_part_days: { key: ['program_id', 'day', 'part'], sums: ['web_plays'] },
} as const;

const OF_DOWNLOADS = [
  'program_days',
  'program_totals',
  'program_app_days',
  'episode_days',
  'episode_totals',
  'app_days',
] as const;

type RollUp = keyof typeof ROLL_UPS;
type Key<Name extends RollUp> = Record<(typeof ROLL_UPS)[Name]['key'][number], string | number>;
type Sums<Name extends RollUp> = Partial<Record<(typeof ROLL_UPS)[Name]['sums'][number], number>>;

interface ProgramDay {
  program_id: string;
  day: number;
}
type EpisodeDay = ProgramDay & { episode_id: string };

const ROWS_PER_INSERT = 1000;

/** Gathers what is to be added to the roll-ups, and adds it with one statement for each. */
export class Tally {
  readonly #rows = new Map<RollUp, Map<string, { key: unknown[]; sums: number[] }>>();
  readonly #peaks = new Map<string, ProgramDay & { peak: number }>();

  downloads(of: EpisodeDay & { app: string; device: string }, downloads = 1) {
    for (const name of OF_DOWNLOADS) this.#add(name, of, { downloads });
  }

  listeners(of: ProgramDay, listeners = 1) {
    this.#add('program_days', of, { listeners });
  }

  webPlays(of: EpisodeDay, web_plays = 1) {
    this.#add('episode_days', of, { web_plays });
    this.#add('program_play_days', of, { web_plays });
  }

  partHeard(of: EpisodeDay, part: number, web_plays = 1) {
    this.#add('part_days', { ...of, part }, { web_plays });
    this.#add('program_part_days', { ...of, part }, { web_plays });
  }

  live(of: ProgramDay, live_seconds: number, peak: number) {
    this.#add('program_days', of, { live_seconds });
    const id = `${of.program_id} ${of.day}`;
    this.#peaks.set(id, { ...of, peak: Math.max(peak, this.#peaks.get(id)?.peak ?? 0) });
  }

  async save(db: Database) {
    for (const [name, gathered] of this.#rows) {
      const { key, sums } = ROLL_UPS[name];
      const additions = sums.map((sum) => `${sum} = ${name}.${sum} + excluded.${sum}`);
      const rows = [...gathered.values()].map(
        (row) => sql`(${sql.join([...row.key, ...row.sums])})`,
      );
      while (rows.length > 0) {
        await sql`
          insert into ${sql.table(name)} (${sql.raw([...key, ...sums].join())})
          values ${sql.join(rows.splice(0, ROWS_PER_INSERT))}
          on conflict (${sql.raw(key.join())}) do update set ${sql.raw(additions.join())}
        `.execute(db);
      }
    }
    for (const { program_id, day, peak } of this.#peaks.values()) {
      await db
        .updateTable('program_days')
        .set({ live_peak: peak })
        .where((eb) => eb.and({ program_id, day }))
        .where('live_peak', '<', peak)
        .execute();
    }
  }

  #add<Name extends RollUp>(name: Name, of: Key<Name>, amounts: Sums<Name>) {
    const columns = ROLL_UPS[name];
    const key = columns.key.map((column: keyof Key<Name>) => of[column]);
    const rows = this.#rows.get(name) ?? new Map<string, { key: unknown[]; sums: number[] }>();
    const before = rows.get(key.join('\n'))?.sums;
    const sums = columns.sums.map(
      (column: keyof Sums<Name>, index) => (before?.[index] ?? 0) + (amounts[column] ?? 0),
    );
    this.#rows.set(name, rows.set(key.join('\n'), { key, sums }));
  }
}
