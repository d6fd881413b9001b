import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { formatCount } from '../../lib/format.ts';
import { showSnackbar } from '../../lib/page/snackbar.ts';
import { Icon } from '../Icon.tsx';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import type { Column } from '../tables/columns.ts';
import { DataTable } from '../tables/DataTable.tsx';
import type { Filter } from '../tables/filters.ts';
import type { TableState } from '../tables/useTable.ts';
import { ActionDialog } from './ActionDialog.tsx';
import { concerned, type Action, type TitledRow } from './actions.ts';
import { Refusals, type Outcome } from './Refusals.tsx';
import './dashboard.css';

interface Props<Row> {
  table: TableState<Row>;
  /** What a row is, in the singular. */
  noun: string;
  columns: Column<Row>[];
  filters?: Filter[];
  empty: ReactNode;
  links: (row: Row) => ReactNode;
  actions: Action<Row>[];
}

interface Request<Row> {
  action: Action<Row>;
  chosen: Row[];
  untick?: () => void;
}

/** A table whose actions apply to one row or to the ticked ones. */
export function ManagedTable<Row extends TitledRow>(props: Props<Row>) {
  const { noun, links, actions, ...shown } = props;
  const [request, setRequest] = useState<Request<Row>>();
  const [outcome, setOutcome] = useState<Outcome>();

  async function carryOut({ action, untick }: Request<Row>, rows: Row[]) {
    // A call that broke off may have changed some rows.
    const { done, refused } = await action
      .run(rows.map(({ id }) => id))
      .finally(shown.table.reload);
    const success = `${formatCount(done.length, noun)} ${action.participle}.`;
    if (refused.length === 0) showSnackbar(success);
    setOutcome({
      summary: `${done.length > 0 ? `${success} ` : ''}${formatCount(refused.length, noun)} could not be ${action.participle}:`,
      refused: refused.map((refusal) => ({
        ...refusal,
        title: rows.find(({ id }) => id === refusal.id)?.title,
      })),
    });
    untick?.();
  }

  const rowActions = (row: Row) => (
    <>
      {links(row)}
      {actions
        .filter((action) => !action.skips?.when(row) && (action.isOffered?.(row) ?? true))
        .map((action) => (
          <button
            key={action.verb}
            type="button"
            className="icon-button"
            aria-label={`${action.verb} ${row.title}`}
            title={action.verb}
            onClick={() => setRequest({ action, chosen: [row] })}
          >
            <Icon name={action.icon} />
          </button>
        ))}
    </>
  );

  const bulkActions = (chosen: Row[], untick: () => void) =>
    actions
      .filter((action) => concerned(action, chosen).length > 0)
      .map((action) => (
        <Button
          key={action.verb}
          variant={action.isDanger ? 'caution' : 'light'}
          onClick={() => setRequest({ action, chosen, untick })}
        >
          {action.verb}
        </Button>
      ));

  return (
    <StudioProvider>
      <div className="stack">
        {outcome && outcome.refused.length > 0 && <Refusals outcome={outcome} />}
        <DataTable
          {...shown}
          name={`${noun}s`}
          rowActions={rowActions}
          bulk={{ labelOf: ({ title }) => title, actions: bulkActions }}
        />
      </div>
      {request && (
        <ActionDialog
          noun={noun}
          action={request.action}
          chosen={request.chosen}
          onConfirm={(rows) => carryOut(request, rows)}
          onClose={() => setRequest(undefined)}
        />
      )}
    </StudioProvider>
  );
}
