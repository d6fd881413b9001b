import { api } from '../../lib/api/browser.ts';
import type { ProgramRow } from '../../lib/api/calls/dashboard.ts';
import { formatCount } from '../../lib/format.ts';
import { PROGRAM_KINDS, PROGRAM_STANDINGS } from '../../lib/standings.ts';
import { Day, figure, Lead, RowLink, Status, Uncounted } from '../tables/cells.tsx';
import type { Column } from '../tables/columns.ts';
import { filterOf } from '../tables/filters.ts';
import { useTable } from '../tables/useTable.ts';
import type { Action } from './actions.ts';
import { ManagedTable } from './ManagedTable.tsx';

const FILTERS = [
  filterOf('kind', 'Kind', PROGRAM_KINDS),
  filterOf('status', 'Status', PROGRAM_STANDINGS),
];

const COLUMNS: Column<ProgramRow>[] = [
  {
    label: 'Title',
    sort: 'title',
    cell: ({ id, title, cover, kind, permissions }) => (
      <Lead href={`/programs/${id}/manage`} title={title} cover={cover}>
        <span>{PROGRAM_KINDS[kind].label}</span>
        {!permissions.edit && <span>You are a host</span>}
      </Lead>
    ),
  },
  {
    label: 'Status',
    cell: ({ status, status_reason }) => (
      <Status {...PROGRAM_STANDINGS[status]} note={status === 'active' ? null : status_reason} />
    ),
  },
  {
    label: 'Episodes',
    sort: 'episodes',
    type: 'number',
    cell: ({ id, episode_count }) => (
      <a href={`/dashboard/episodes?program_id=${id}`}>{figure(episode_count)}</a>
    ),
  },
  {
    label: 'Downloads',
    sort: 'downloads',
    type: 'number',
    cell: ({ kind, downloads }) =>
      kind === 'podcast' && downloads === 0 ? <Uncounted /> : figure(downloads),
  },
  {
    label: 'Followers',
    sort: 'followers',
    type: 'number',
    cell: (row) => figure(row.follower_count),
  },
  {
    label: 'Updated',
    sort: 'updated',
    type: 'date',
    cell: (row) => <Day value={row.updated_at} />,
  },
];

const DELETE: Action<ProgramRow> = {
  verb: 'Delete',
  participle: 'deleted',
  icon: 'trash',
  isDanger: true,
  isOffered: ({ permissions }) => permissions.edit,
  consequence(rows) {
    const episodes = rows.reduce((sum, row) => sum + row.episode_count, 0);
    return `A program goes with its page, its feed and its followers. This deletes ${formatCount(episodes, 'episode')}, and cannot be undone.`;
  },
  run: api.dashboard.deletePrograms,
};

const links = ({ id, title, kind, permissions }: ProgramRow) => (
  <>
    {kind !== 'podcast' && (
      <RowLink
        href={`/dashboard/upload?program_id=${id}`}
        icon="upload"
        label={`Upload to ${title}`}
      />
    )}
    {permissions.edit && (
      <RowLink href={`/programs/${id}/edit`} icon="edit" label={`Edit ${title}`} />
    )}
  </>
);

export default function ProgramsTable() {
  const table = useTable(api.dashboard.programs, { sort: 'updated', order: 'desc' });

  return (
    <ManagedTable
      table={table}
      noun="program"
      columns={COLUMNS}
      filters={FILTERS}
      actions={[DELETE]}
      links={links}
      empty={
        <>
          <h2>No programs yet</h2>
          <p className="muted">A program is a show, with its own page and podcast feed.</p>
        </>
      }
    />
  );
}
