import { useState } from 'react';
import { PROGRAM_KINDS, PROGRAM_STANDINGS, standingOfProgram } from '../../../lib/standings.ts';
import { api } from '../../../lib/api/browser.ts';
import type { ManagedProgram } from '../../../lib/api/calls/admin.ts';
import { formatCount } from '../../../lib/format.ts';
import { StudioProvider } from '../../studio/StudioProvider.tsx';
import { Day, figure, Lead, Status } from '../../tables/cells.tsx';
import type { Column } from '../../tables/columns.ts';
import { DataTable } from '../../tables/DataTable.tsx';
import { useTable } from '../../tables/useTable.ts';
import { filterOf } from '../../tables/filters.ts';
import { RowMenu } from '../RowMenu.tsx';
import { programActions, ProgramDialog, type ProgramTask } from './ProgramDialog.tsx';

const factsOf = ({ kind, genre, episode_count }: ManagedProgram) =>
  [PROGRAM_KINDS[kind].label, genre, formatCount(episode_count, 'episode')].map((fact) => (
    <span key={fact}>{fact}</span>
  ));

const COLUMNS: Column<ManagedProgram>[] = [
  {
    label: 'Title',
    sort: 'title',
    cell: (row) => (
      <Lead href={`/programs/${row.id}/manage`} title={row.title} cover={row.cover}>
        {factsOf(row)}
      </Lead>
    ),
  },
  {
    label: 'Owner',
    cell: ({ owner }) =>
      owner ? <a href={`/admin/users?q=${owner.user_id}`}>@{owner.user_id}</a> : 'Unclaimed',
  },
  {
    label: 'Status',
    cell: (row) => <Status {...standingOfProgram(row)} note={row.status_reason} />,
  },
  {
    label: 'Followers',
    sort: 'follower_count',
    type: 'number',
    cell: (row) => figure(row.follower_count),
  },
  {
    label: 'Created',
    sort: 'created_at',
    type: 'date',
    cell: (row) => <Day value={row.created_at} />,
  },
];

const FILTERS = [
  filterOf('status', 'Status', PROGRAM_STANDINGS),
  filterOf('kind', 'Kind', PROGRAM_KINDS),
];

const CALLS = { setStatus: api.admin.setProgramStatus, delete: api.programs.delete };

export default function ProgramsTable() {
  const table = useTable(api.admin.programs, { sort: 'created_at', order: 'desc' });
  const [task, setTask] = useState<ProgramTask>();

  return (
    <StudioProvider>
      <DataTable
        table={table}
        name="programs"
        columns={COLUMNS}
        filters={FILTERS}
        empty="Nobody has made a program yet."
        rowActions={(row) => <RowMenu name={row.title} actions={programActions(row, setTask)} />}
      />
      {task && (
        <ProgramDialog
          {...task}
          calls={CALLS}
          onChanged={table.reload}
          onClose={() => setTask(undefined)}
        />
      )}
    </StudioProvider>
  );
}
