import { sql, type Kysely } from 'kysely';
import { dialectOf } from '../dialect.ts';
import { runStatements } from '../statements.ts';
import { trigger } from '../triggers.ts';

type Dialect = ReturnType<typeof dialectOf>;

/** In SQLite, this keeps the rows in the key's order, so that a run of days is one read. */
const clustered = (dialect: Dialect) => (dialect === 'sqlite' ? 'without rowid' : '');

const tables = (dialect: Dialect) => `
  create table program_totals (
    program_id text primary key references programs on delete cascade,
    downloads bigint not null
  ) ${clustered(dialect)};
  insert into program_totals select program_id, sum(downloads) from program_days group by 1;

  create table program_app_days (
    program_id text not null references programs on delete cascade,
    day integer not null,
    app text not null,
    device text not null,
    downloads integer not null,
    primary key (program_id, day, app, device)
  ) ${clustered(dialect)};
  insert into program_app_days
    select program_id, day, app, device, sum(downloads) from app_days group by 1, 2, 3, 4;

  create table program_play_days (
    program_id text not null references programs on delete cascade,
    day integer not null,
    web_plays integer not null,
    primary key (program_id, day)
  ) ${clustered(dialect)};
  insert into program_play_days
    select program_id, day, sum(web_plays) from episode_days join episodes on id = episode_id
    where web_plays > 0 group by 1, 2;

  create table program_part_days (
    program_id text not null references programs on delete cascade,
    day integer not null,
    part integer not null,
    web_plays integer not null,
    primary key (program_id, day, part)
  ) ${clustered(dialect)};
  insert into program_part_days
    select program_id, day, part, sum(web_plays) from part_days join episodes on id = episode_id
    group by 1, 2, 3;

  create table follow_days (
    program_id text not null references programs on delete cascade,
    day integer not null,
    total integer not null,
    primary key (program_id, day)
  ) ${clustered(dialect)};

  create table member_days (
    day integer not null,
    role text not null,
    email_verified integer not null,
    suspended integer not null,
    total integer not null,
    primary key (day, role, email_verified, suspended)
  ) ${clustered(dialect)};

  create table site_totals (name text primary key, total integer not null);

  alter table comments add column program_id text not null default '';
  update comments set program_id = (select program_id from episodes where id = episode_id);
  create index comments_by_program on comments (program_id, created_at);

  alter table users add column lower_name text not null default '';
  update users set lower_name = lower(name);
  create index users_by_name on users (lower_name, id, handle, email, created_at);
  drop index users_by_role;
  create index users_by_role on users (role, created_at, id);

  create index episodes_outside on episodes (program_id, audio_id) where audio_id is null;
  create index episodes_in_tables on episodes (
    program_id, (coalesce(published_at, created_at)), id,
    status, published_at, created_at, like_count, comment_count, title
  )
`;

const CLUSTER_EPISODE_DAYS = `
  alter table episode_days rename to scattered_days;
  create table episode_days (
    episode_id text not null references episodes on delete cascade,
    day integer not null,
    downloads integer not null default 0,
    web_plays integer not null default 0,
    primary key (episode_id, day)
  ) without rowid;
  insert into episode_days select * from scattered_days order by episode_id, day;
  drop table scattered_days
`;

/** The rows of `of` that meet `where` are counted in `into`, by `key`. */
interface Count {
  of: string;
  into: string;
  key: Record<string, string>;
  where: string;
  /** The columns that `key` and `where` name. */
  reads: string[];
}

const COUNTS: Count[] = [
  {
    of: 'follows',
    into: 'follow_days',
    key: { program_id: 'program_id', day: 'created_at / 86400000' },
    where: 'program_id is not null',
    reads: ['program_id', 'created_at'],
  },
  {
    of: 'users',
    into: 'member_days',
    key: {
      day: 'created_at / 86400000',
      role: 'role',
      email_verified: 'email_verified',
      suspended: 'suspended',
    },
    where: 'true',
    reads: ['created_at', 'role', 'email_verified', 'suspended'],
  },
  {
    of: 'comments',
    into: 'site_totals',
    key: { name: "cast('comments' as text)" },
    where: 'author_id is not null',
    reads: ['author_id'],
  },
];

function counting(dialect: Dialect, { of, into, key, where, reads }: Count) {
  const names = Object.keys(key);
  const values = Object.entries(key).map(([name, value]) => `${value} as ${name}`);
  const counted = (rows: string) => `select ${values.join()}, count(*) as total from ${rows}
    where ${where} group by ${names.map((_, index) => index + 1).join()}`;
  const add = (rows: string) => `insert into ${into} (${names.join()}, total) ${counted(rows)}
    on conflict (${names.join()}) do update set total = ${into}.total + excluded.total`;
  const subtract = (rows: string) => `update ${into} set total = ${into}.total - gone.total
    from (${counted(rows)}) as gone
    where ${names.map((name) => `${into}.${name} = gone.${name}`).join(' and ')}`;
  const row = (age: string) =>
    `(select ${reads.map((column) => `${age}.${column} as ${column}`).join()}) as one`;
  const differs = reads.map((column) => `old.${column} is distinct from new.${column}`);

  // PostgreSQL gets slower with each update of one row in a transaction, so it counts in bulk.
  function onAll(name: string, event: string, age: string, step: (rows: string) => string) {
    const [each, rows] =
      dialect === 'sqlite'
        ? ['for each row', row(age)]
        : [`referencing ${age} table as changed for each statement`, 'changed'];
    return trigger(dialect, {
      name: `count_${of}_${name}`,
      fires: `after ${event} on ${of} ${each}`,
      steps: [step(rows)],
    });
  }
  return [
    add(of),
    ...onAll('added', 'insert', 'new', add),
    ...onAll('removed', 'delete', 'old', subtract),
    ...trigger(dialect, {
      name: `count_${of}_changed`,
      fires: `after update of ${reads.join()} on ${of} for each row when (${differs.join(' or ')})`,
      steps: [subtract(row('old')), add(row('new'))],
    }),
  ];
}

/** A program's plays are those of the episodes that it still has. */
function forgettingPlays(dialect: Dialect) {
  const subtract = (sums: string, details: string, key: string[]) => `
    update ${sums} set web_plays = ${sums}.web_plays - gone.web_plays from ${details} as gone
    where gone.episode_id = old.id and ${sums}.program_id = old.program_id
      and ${key.map((name) => `${sums}.${name} = gone.${name}`).join(' and ')}
      and exists (select 1 from programs where id = old.program_id)`;
  return trigger(dialect, {
    name: 'forget_plays',
    fires: 'before delete on episodes for each row',
    steps: [
      subtract('program_play_days', 'episode_days', ['day']),
      subtract('program_part_days', 'part_days', ['day', 'part']),
    ],
  });
}

/** A column, since no index in SQLite may use our `lower`. */
const loweringNames = (dialect: Dialect) =>
  Object.entries({ added: 'insert', changed: 'update of name' }).flatMap(([name, event]) => {
    const [time, step] =
      dialect === 'sqlite'
        ? ['after', 'update users set lower_name = lower(new.name) where id = new.id']
        : ['before', 'new.lower_name = lower(new.name)'];
    const fires = `${time} ${event} on users for each row`;
    return trigger(dialect, { name: `lower_name_${name}`, fires, steps: [step] });
  });

export async function up(db: Kysely<unknown>) {
  const dialect = dialectOf(db);
  if (dialect === 'sqlite') await runStatements(db, CLUSTER_EPISODE_DAYS);
  await runStatements(db, tables(dialect));
  const statements = [
    ...COUNTS.flatMap((count) => counting(dialect, count)),
    ...forgettingPlays(dialect),
    ...loweringNames(dialect),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
