import { api } from '../../lib/api/browser.ts';
import type { PostRow } from '../../lib/api/calls/dashboard.ts';
import { Day, Lead, RowLink } from '../tables/cells.tsx';
import type { Column } from '../tables/columns.ts';
import { useTable } from '../tables/useTable.ts';
import type { Action } from './actions.ts';
import { ManagedTable } from './ManagedTable.tsx';

const COLUMNS: Column<PostRow>[] = [
  {
    label: 'Title',
    sort: 'title',
    cell: ({ id, title, summary }) => (
      <Lead href={`/posts/${id}`} title={title}>
        <bdi>{summary}</bdi>
      </Lead>
    ),
  },
  { label: 'Posted', sort: 'created', type: 'date', cell: (row) => <Day value={row.created_at} /> },
  {
    label: 'Updated',
    sort: 'updated',
    type: 'date',
    cell: (row) => <Day value={row.updated_at} />,
  },
];

const DELETE: Action<PostRow> = {
  verb: 'Delete',
  participle: 'deleted',
  icon: 'trash',
  isDanger: true,
  consequence: () => 'A post leaves the site with its picture. This cannot be undone.',
  run: api.dashboard.deletePosts,
};

export default function PostsTable() {
  const table = useTable(api.dashboard.posts, { sort: 'created', order: 'desc' });

  return (
    <ManagedTable
      table={table}
      noun="post"
      columns={COLUMNS}
      actions={[DELETE]}
      links={({ id, title }) => (
        <RowLink href={`/posts/${id}/edit`} icon="edit" label={`Edit ${title}`} />
      )}
      empty={
        <>
          <h2>No posts yet</h2>
          <p className="muted">A post reaches your followers between episodes.</p>
        </>
      }
    />
  );
}
