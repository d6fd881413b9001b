import { Button } from '@mantine/core';
import type { TablePage } from '../../lib/api/types.ts';

interface Props {
  page: TablePage<unknown>;
  onTurn: (cursor?: string) => void;
}

export function TablePager({ page: { data, total, previous_cursor, next_cursor }, onTurn }: Props) {
  const turns = Object.entries({ Previous: previous_cursor, Next: next_cursor });

  return (
    <div className="table-pager row">
      <p className="muted" role="status">
        Showing {data.length} of {total.toLocaleString('en')}
      </p>
      {(previous_cursor ?? next_cursor) &&
        turns.map(([label, cursor]) => (
          <Button
            key={label}
            variant="light"
            disabled={!cursor}
            onClick={() => onTurn(cursor ?? undefined)}
          >
            {label}
          </Button>
        ))}
    </div>
  );
}
