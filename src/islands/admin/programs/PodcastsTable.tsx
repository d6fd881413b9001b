import { useState } from 'react';
import { messageOf } from '../../../lib/api/error.ts';
import { PROGRAM_STANDINGS, REFRESH_OUTCOMES } from '../../../lib/standings.ts';
import { api } from '../../../lib/api/browser.ts';
import type { Podcast } from '../../../lib/api/calls/podcasts.ts';
import { formatCount } from '../../../lib/format.ts';
import { showSnackbar } from '../../../lib/page/snackbar.ts';
import { StudioProvider } from '../../studio/StudioProvider.tsx';
import { Day, Lead, Status } from '../../tables/cells.tsx';
import type { Column } from '../../tables/columns.ts';
import { DataTable } from '../../tables/DataTable.tsx';
import { useTable } from '../../tables/useTable.ts';
import { filterOf } from '../../tables/filters.ts';
import { RowMenu } from '../RowMenu.tsx';
import { programActions, ProgramDialog, type ProgramTask } from './ProgramDialog.tsx';

const factsOf = ({ feed_url, program: { episode_count, owner } }: Podcast) =>
  [
    new URL(feed_url).host,
    formatCount(episode_count, 'episode'),
    owner ? `Managed by @${owner.user_id}` : 'Unclaimed',
  ].map((fact) => <span key={fact}>{fact}</span>);

const COLUMNS: Column<Podcast>[] = [
  {
    label: 'Title',
    sort: 'title',
    cell: (row) => (
      <Lead
        href={`/programs/${row.program_id}/manage`}
        title={row.program.title}
        cover={row.program.cover}
      >
        {factsOf(row)}
      </Lead>
    ),
  },
  {
    label: 'Status',
    cell: (row) => <Status {...PROGRAM_STANDINGS[row.status]} note={row.program.status_reason} />,
  },
  {
    label: 'Feed',
    cell: (row) => <Status {...REFRESH_OUTCOMES[row.outcome]} note={row.message} />,
  },
  {
    label: 'Refreshed',
    sort: 'refreshed_at',
    type: 'date',
    cell: (row) => <Day value={row.refreshed_at} hasClock />,
  },
  {
    label: 'Added',
    sort: 'created_at',
    type: 'date',
    cell: (row) => <Day value={row.program.created_at} />,
  },
];

const FILTERS = [
  filterOf('status', 'Status', PROGRAM_STANDINGS),
  filterOf('outcome', 'Result', REFRESH_OUTCOMES),
];

export default function PodcastsTable() {
  const table = useTable(api.podcasts.list, { sort: 'created_at', order: 'desc' });
  const [task, setTask] = useState<ProgramTask>();

  async function refresh(id: string) {
    showSnackbar('Reading the feed…');
    showSnackbar(await api.podcasts.refresh(id).then(({ message }) => message, messageOf));
    table.reload();
  }

  const menuOf = ({ id, program }: Podcast) => (
    <RowMenu
      name={program.title}
      actions={[
        { label: 'Refresh now', run: () => void refresh(id) },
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
        <ProgramDialog
          {...task}
          calls={api.podcasts}
          onChanged={table.reload}
          onClose={() => setTask(undefined)}
        />
      )}
    </StudioProvider>
  );
}
