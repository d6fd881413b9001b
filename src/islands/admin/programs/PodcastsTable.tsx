import { useState } from 'react';
import { PROGRAM_STANDINGS, REFRESH_OUTCOMES } from '../../../lib/standings.ts';
import { api } from '../../../lib/api/browser.ts';
import type { Podcast } from '../../../lib/api/calls/podcasts.ts';
import { formatCount } from '../../../lib/format.ts';
import { faultsOf } from '../../../lib/forms/faults.ts';
import { showSnackbar } from '../../../lib/page/snackbar.ts';
import { StudioProvider } from '../../studio/StudioProvider.tsx';
import type { Column } from '../../tables/columns.ts';
import { DataTable } from '../../tables/DataTable.tsx';
import { useTable } from '../../tables/useTable.ts';
import { Moment, ProgramName, Standing } from '../cells.tsx';
import { filterOf } from '../../tables/filters.ts';
import { RowMenu } from '../RowMenu.tsx';
import { programActions, ProgramDialog, type ProgramTask } from './ProgramDialog.tsx';

const factsOf = ({ feed_url, program: { episode_count, owner } }: Podcast) =>
  [
    new URL(feed_url).host,
    formatCount(episode_count, 'episode'),
    owner ? `Managed by @${owner.user_id}` : 'Unclaimed',
  ].join(' · ');

const COLUMNS: Column<Podcast>[] = [
  {
    label: 'Title',
    sort: 'title',
    cell: (row) => <ProgramName program={row.program} note={factsOf(row)} />,
  },
  {
    label: 'Status',
    cell: (row) => <Standing {...PROGRAM_STANDINGS[row.status]} note={row.program.status_reason} />,
  },
  {
    label: 'Feed',
    cell: (row) => <Standing {...REFRESH_OUTCOMES[row.outcome]} note={row.message} />,
  },
  {
    label: 'Refreshed',
    sort: 'refreshed_at',
    type: 'date',
    cell: (row) => <Moment value={row.refreshed_at} precision="clock" />,
  },
  {
    label: 'Added',
    sort: 'created_at',
    type: 'date',
    cell: (row) => <Moment value={row.program.created_at} />,
  },
];

const FILTERS = [
  filterOf('status', 'Status', PROGRAM_STANDINGS),
  filterOf('outcome', 'Result', REFRESH_OUTCOMES),
];

export default function PodcastsTable() {
  const table = useTable(api.podcasts.list, { sort: 'created_at', order: 'desc' });
  const [task, setTask] = useState<ProgramTask>();

  function refresh(id: string) {
    showSnackbar('Reading the feed…');
    void api.podcasts
      .refresh(id)
      .catch((error: unknown) => faultsOf(error, []))
      .then(({ message = '' }) => showSnackbar(message))
      .then(table.reload);
  }

  const menuOf = ({ id, program }: Podcast) => (
    <RowMenu
      name={program.title}
      actions={[
        { label: 'Refresh now', run: () => refresh(id) },
        ...programActions(program, setTask),
      ]}
    />
  );

  return (
    <StudioProvider>
      <DataTable
        table={table}
        name="podcasts"
        columns={COLUMNS}
        filters={FILTERS}
        empty="No outside feeds are listed. Add one by its address, or many from an OPML file."
        rowActions={menuOf}
      />
      {task && (
        <ProgramDialog {...task} onChanged={table.reload} onClose={() => setTask(undefined)} />
      )}
    </StudioProvider>
  );
}
