import { Button, Checkbox, Table } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import { Alert } from '../studio/Alert.tsx';
import { ColumnHeader } from './ColumnHeader.tsx';
import type { Column } from './columns.ts';
import type { Filter } from './filters.ts';
import { TablePager } from './TablePager.tsx';
import { TableToolbar } from './TableToolbar.tsx';
import type { TableState } from './useTable.ts';
import './tables.css';

interface Props<Row> {
  table: TableState<Row>;
  /** What the rows are, in the plural and in lower case. */
  name: string;
  /** The first one names the row. On a phone each row becomes a card under it. */
  columns: Column<Row>[];
  filters?: Filter[];
  /** Shown when there are no rows at all. */
  empty: ReactNode;
  rowActions?: (row: Row) => ReactNode;
  /** With this, rows can be ticked. It stays mounted with none, so that its dialogs do too. */
  bulk?: {
    labelOf: (row: Row) => string;
    actions: (ticked: Row[], untick: () => void) => ReactNode;
  };
}

/** A sortable, searchable, paged table. Put it inside a StudioProvider. */
export function DataTable<Row extends { id: string }>(props: Props<Row>) {
  const { table, name, columns, filters = [], empty, rowActions, bulk } = props;
  const { page, query, error } = table;
  const top = useRef<HTMLDivElement>(null);
  const [tickedIds, setTickedIds] = useState<string[]>([]);
  const rows = page?.data ?? [];
  // Only rows in sight count, so an action never reaches one that a filter has hidden.
  const ticked = rows.filter(({ id }) => tickedIds.includes(id));
  const narrowing = ['q', ...filters.map((filter) => filter.name)].filter((key) => query[key]);

  const hasNothing = page?.total === 0 && narrowing.length === 0 && !table.isLoading;

  function tick({ id }: Row, isTicked: boolean) {
    setTickedIds([
      ...ticked.map((row) => row.id).filter((other) => other !== id),
      ...(isTicked ? [id] : []),
    ]);
  }

  function turn(cursor?: string) {
    table.choose({ cursor });
    top.current?.scrollIntoView({ block: 'start' });
  }

  return (
    <div className="table-frame stack" ref={top}>
      {!hasNothing && (
        <TableToolbar table={table} name={name} columns={columns} filters={filters} />
      )}
      {error && (
        <Alert tone="error">
          {error}{' '}
          <button type="button" className="table-link" onClick={table.reload}>
            Try again
          </button>
        </Alert>
      )}
      {!page && !error && (
        <div className="table-note" role="status">
          Loading {name}…
        </div>
      )}
      {page?.total === 0 && (
        <div className="table-note" role="status">
          {narrowing.length === 0 ? (
            empty
          ) : (
            <>
              <p>No {name} match.</p>
              <Button
                variant="light"
                onClick={() => table.choose(Object.fromEntries(narrowing.map((key) => [key, ''])))}
              >
                Show all
              </Button>
            </>
          )}
        </div>
      )}
      {rows.length > 0 && (
        <Table className="data-table" aria-label={name} aria-busy={table.isLoading}>
          <Table.Thead>
            <Table.Tr>
              {bulk && (
                <Table.Td className="table-tick">
                  <Checkbox
                    label="Select all"
                    checked={ticked.length === rows.length}
                    indeterminate={ticked.length > 0 && ticked.length < rows.length}
                    onChange={() =>
                      setTickedIds(ticked.length < rows.length ? rows.map(({ id }) => id) : [])
                    }
                  />
                </Table.Td>
              )}
              {columns.map((column) => (
                <ColumnHeader key={column.label} table={table} column={column} />
              ))}
              {rowActions && (
                <Table.Th scope="col">
                  <span className="visually-hidden">Actions</span>
                </Table.Th>
              )}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.id} data-ticked={ticked.includes(row) || undefined}>
                {bulk && (
                  <Table.Td className="table-tick">
                    <Checkbox
                      aria-label={`Select ${bulk.labelOf(row)}`}
                      checked={ticked.includes(row)}
                      onChange={({ target }) => tick(row, target.checked)}
                    />
                  </Table.Td>
                )}
                {columns.map(({ label, type, cell }, index) => (
                  <Table.Td
                    key={label}
                    className={index ? 'table-fact' : 'table-lead'}
                    data-label={label}
                    data-type={type}
                  >
                    {cell(row)}
                  </Table.Td>
                ))}
                {rowActions && (
                  <Table.Td className="table-actions">
                    <div>{rowActions(row)}</div>
                  </Table.Td>
                )}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {bulk && (
        <div
          className="table-bulk row"
          role="group"
          aria-label="Selected rows"
          hidden={ticked.length === 0}
        >
          <strong>{ticked.length} selected</strong>
          {bulk.actions(ticked, () => setTickedIds([]))}
        </div>
      )}
      {page && page.total > 0 && <TablePager page={page} onTurn={turn} />}
    </div>
  );
}
