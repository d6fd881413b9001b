import type { dialectOf } from './dialect.ts';

interface Trigger {
  name: string;
  /** As in "after insert on users for each row". */
  fires: string;
  steps: string[];
  /** What PostgreSQL's function returns. Before a write, null would skip the row. */
  returns?: string;
}

/** The statements that create a trigger. Past migrations use it, so its SQL must not change. */
export function trigger(
  dialect: ReturnType<typeof dialectOf>,
  { name, fires, steps, returns = 'coalesce(new, old)' }: Trigger,
) {
  const head = `create trigger ${name} ${fires}`;
  const body = steps.map((step) => `${step};`).join(' ');
  if (dialect === 'sqlite') return [`${head} begin ${body} end`];
  return [
    `create function ${name}() returns trigger language plpgsql
      as $$ begin ${body} return ${returns}; end $$`,
    `${head} execute function ${name}()`,
  ];
}
