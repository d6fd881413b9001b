import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../lib/api/error.ts';
import type { TablePage } from '../../lib/api/types.ts';

const TYPING_MS = 250;

/** `q`, `sort`, `order`, `cursor` and the table's own filters. A blank one is not sent. */
type TableQuery = Partial<Record<string, string>>;

const withoutBlanks = (query: TableQuery) =>
  Object.fromEntries(Object.entries(query).filter(([, value]) => value)) as Record<string, string>;

interface Answer<Row> {
  /** Which request it answers. */
  key: string;
  page?: TablePage<Row>;
  error?: string;
}

/**
 * A table's query and its page of rows. The query lives in the address, so that a reload, the Back
 * button and a link all show the same rows.
 */
export function useTable<Row>(
  load: (query: TableQuery) => Promise<TablePage<Row>>,
  defaults: TableQuery & { sort: string; order: 'asc' | 'desc' },
) {
  const [chosen, setChosen] = useState<TableQuery>(() =>
    Object.fromEntries(new URLSearchParams(location.search)),
  );
  const [loads, setLoads] = useState(0);
  const [answer, setAnswer] = useState<Answer<Row>>();
  const query: TableQuery = { ...defaults, ...chosen };
  const [q] = useDebouncedValue(query.q, TYPING_MS);
  const key = JSON.stringify([{ ...query, q }, loads]);

  function choose(changes: TableQuery) {
    const next: TableQuery = { ...chosen, cursor: undefined, ...changes };
    setChosen(next);
    const address = new URL(location.href);
    const kept = Object.entries(next).filter(
      ([name, value]) => (value ?? '') !== (defaults[name] ?? ''),
    );
    address.search = new URLSearchParams(
      kept.map(([name, value = '']) => [name, value]),
    ).toString();
    history.replaceState(history.state, '', address);
  }

  const request = useEffectEvent(() => load(withoutBlanks({ ...query, q })));
  const show = useEffectEvent((next: Answer<Row>) => {
    // The last rows of a later page were deleted.
    if (next.page?.data.length === 0 && query.cursor) choose({});
    else setAnswer((last) => ({ page: last?.page, ...next }));
  });

  useEffect(() => {
    let isWanted = true;
    void request()
      .then(
        (page) => ({ page }),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      .then((result) => isWanted && show({ key, ...result }));
    return () => void (isWanted = false);
  }, [key]);

  return {
    query,
    page: answer?.page,
    error: answer?.error,
    isLoading: answer?.key !== key || q !== query.q,
    choose,
    reload: () => setLoads((count) => count + 1),
  };
}

export type TableState<Row> = ReturnType<typeof useTable<Row>>;
