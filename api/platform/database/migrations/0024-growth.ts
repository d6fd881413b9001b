import { sql, type Kysely } from 'kysely';
import { dialectOf } from '../dialect.ts';
import { runStatements } from '../statements.ts';
import { trigger } from '../triggers.ts';

// SQLite takes an equality on an index's first column to leave a few rows. Led by the status, the
// site's list drew in every query about published episodes, even those that named them by id.
const STATEMENTS = `
  drop index episodes_newest;
  create index episodes_newest on episodes (sort_at, id, status);
  create index episodes_newest_by_program on episodes (program_id, sort_at, id);
  create index episodes_newest_by_author on episodes (author_id, sort_at, id);
  create index episodes_in_sitemap on episodes (id, status, program_id, updated_at);

  drop index broadcasts_running;
  create index broadcasts_running on broadcasts (started_at) where state != 'ended';
  create index comments_timed on comments (episode_id, created_at) where at_seconds is not null;

  create table published_counts (
    program_id text not null references programs on delete cascade,
    author_id text not null,
    episodes integer not null,
    likes integer not null,
    primary key (program_id, author_id)
  );
  create index published_counts_by_author on published_counts (author_id);
  insert into published_counts
    select program_id, coalesce(author_id, ''), count(*), sum(like_count)
    from episodes where status = 'published' group by program_id, author_id`;

const FOR_DIALECT = {
  // A prefix with no index of its own costs as much as all that it matches. These go up to twelve
  // letters. The old index keeps no text, so each row is gathered from the list of its terms.
  sqlite: `
    alter table search_index rename to former_index;
    create virtual table former_terms using fts5vocab(former_index, instance);
    create virtual table search_index using fts5(
      tokens, tokenize = 'ascii', prefix = '2 3 4 5 6 7 8 9 10 11 12 13', detail = none,
      content = '', contentless_delete = 1
    );
    insert into search_index (rowid, tokens)
      select doc, group_concat(term, ' ') from former_terms group by doc order by doc;
    drop table former_terms;
    drop table former_index`,
  // It finds hidden programs by starting from their owners.
  postgres: 'create index users_suspended on users (id) where suspended = 1',
};

const OF_OLD = `program_id = old.program_id and author_id = coalesce(old.author_id, '')`;
const SUBTRACT = [
  `update published_counts set episodes = episodes - 1, likes = likes - old.like_count
    where ${OF_OLD} and old.status = 'published'`,
  `delete from published_counts where ${OF_OLD} and episodes = 0`,
];
const ADD = `
  insert into published_counts
    select new.program_id, coalesce(new.author_id, ''), 1, new.like_count
    where new.status = 'published'
    on conflict (program_id, author_id) do update
    set episodes = published_counts.episodes + 1, likes = published_counts.likes + excluded.likes`;

const COUNTED = ['program_id', 'author_id', 'status', 'like_count'];
const differs = COUNTED.map((column) => `old.${column} is distinct from new.${column}`);

const TRIGGERS = [
  { name: 'count_episode_added', event: 'insert', when: `new.status = 'published'`, steps: [ADD] },
  {
    name: 'count_episode_removed',
    event: 'delete',
    when: `old.status = 'published'`,
    steps: SUBTRACT,
  },
  {
    name: 'count_episode_changed',
    event: `update of ${COUNTED.join(', ')}`,
    when: differs.join(' or '),
    steps: [ADD, ...SUBTRACT],
  },
];

export async function up(db: Kysely<unknown>) {
  await runStatements(db, `${STATEMENTS};${FOR_DIALECT[dialectOf(db)]}`);
  for (const { name, event, when, steps } of TRIGGERS) {
    const fires = `after ${event} on episodes for each row when (${when})`;
    const statements = trigger(dialectOf(db), { name, fires, steps, returns: 'null' });
    for (const statement of statements) await sql.raw(statement).execute(db);
  }
}
