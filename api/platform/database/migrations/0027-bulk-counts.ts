import { sql, type Kysely } from 'kysely';
import { dialectOf } from '../dialect.ts';
import { trigger } from '../triggers.ts';

const changesIn = (rows: string, sign: number) => `
  select program_id, coalesce(author_id, '') as author_id, ${sign} as episodes,
    ${sign} * like_count as likes
  from ${rows} where status = 'published'`;

const APPLY = `
  insert into published_counts
    select program_id, author_id, sum(episodes), sum(likes)
    from (${changesIn('latter', 1)} union all ${changesIn('former', -1)}) as changes
    group by 1, 2 having sum(episodes) != 0 or sum(likes) != 0 order by 1, 2
    on conflict (program_id, author_id) do update
    set episodes = published_counts.episodes + excluded.episodes,
      likes = published_counts.likes + excluded.likes`;

const DROP_EMPTY = `if found then
  delete from published_counts where episodes = 0 and program_id in (select program_id from former);
  end if`;

/** PostgreSQL gets slower with each update of one row in a transaction, so it counts in bulk. */
export async function up(db: Kysely<unknown>) {
  if (dialectOf(db) === 'sqlite') return;
  const statements = [
    'drop function count_episode_changed cascade',
    ...trigger('postgres', {
      name: 'count_episodes_changed',
      fires: `after update on episodes
        referencing old table as former new table as latter for each statement`,
      steps: [APPLY, DROP_EMPTY],
    }),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
