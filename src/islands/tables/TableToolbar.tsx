import { NativeSelect, TextInput } from '@mantine/core';
import { Icon } from '../Icon.tsx';
import type { Column } from './columns.ts';
import type { Filter } from './filters.ts';
import type { TableState } from './useTable.ts';

interface Props<Row> {
  table: TableState<Row>;
  /** What the rows are, in the plural. */
  name: string;
  columns: Column<Row>[];
  filters: Filter[];
}

const ORDERS = {
  text: { asc: 'A to Z', desc: 'Z to A' },
  date: { desc: 'newest', asc: 'oldest' },
  number: { desc: 'most', asc: 'least' },
};

export function TableToolbar<Row>({
  table: { query, choose },
  name,
  columns,
  filters,
}: Props<Row>) {
  const sorts = columns.flatMap(({ sort, label, type = 'text' }) =>
    Object.entries(sort ? ORDERS[type] : {}).map(([order, words]) => ({
      value: `${sort ?? ''} ${order}`,
      label: `${label}, ${words}`,
    })),
  );

  return (
    <div className="table-toolbar" role="search" aria-label={name}>
      <TextInput
        type="search"
        aria-label={`Search ${name}`}
        placeholder={`Search ${name}`}
        leftSection={<Icon name="search" />}
        maxLength={200}
        value={query.q ?? ''}
        onChange={({ target }) => choose({ q: target.value })}
      />
      {filters.map((filter) => (
        <NativeSelect
          key={filter.name}
          aria-label={filter.label}
          data={filter.options}
          value={query[filter.name] ?? ''}
          onChange={({ target }) => choose({ [filter.name]: target.value })}
        />
      ))}
      {sorts.length > 0 && (
        <NativeSelect
          className="table-phone-only"
          aria-label="Sort by"
          data={sorts}
          value={`${query.sort ?? ''} ${query.order ?? ''}`}
          onChange={({ target }) => {
            const [sort, order] = target.value.split(' ');
            choose({ sort, order });
          }}
        />
      )}
    </div>
  );
}
