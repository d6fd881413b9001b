import { Table } from '@mantine/core';
import { Icon } from '../Icon.tsx';
import { firstOrderOf, type Column } from './columns.ts';
import type { TableState } from './useTable.ts';

interface Props<Row> {
  table: TableState<Row>;
  column: Column<Row>;
}

export function ColumnHeader<Row>({ table: { query, choose }, column }: Props<Row>) {
  const { label, sort, type } = column;
  const direction = query.order === 'asc' ? 'ascending' : 'descending';
  const reversed = query.order === 'asc' ? 'desc' : 'asc';
  const isSorted = sort !== undefined && sort === query.sort;

  return (
    <Table.Th scope="col" data-type={type} aria-sort={isSorted ? direction : undefined}>
      {sort ? (
        <button
          type="button"
          onClick={() => choose({ sort, order: isSorted ? reversed : firstOrderOf(column) })}
        >
          {label}
          {isSorted && <Icon name={direction} />}
        </button>
      ) : (
        label
      )}
    </Table.Th>
  );
}
