import { api } from '../../../lib/api/browser.ts';
import type { AuditEntry } from '../../../lib/api/calls/admin.ts';
import { StudioProvider } from '../../studio/StudioProvider.tsx';
import { Day, Note } from '../../tables/cells.tsx';
import type { Column } from '../../tables/columns.ts';
import { DataTable } from '../../tables/DataTable.tsx';
import { useTable } from '../../tables/useTable.ts';
import { filterOf } from '../../tables/filters.ts';
import { DEEDS, SUBJECTS } from './wording.ts';

function subjectOf({ kind, title, member }: AuditEntry) {
  if (!title && !member) return /^(user|comment|post|episode)\./.test(kind) && 'A former member';
  return (
    <>
      <bdi className="clamp">{title}</bdi>
      {member && `@${member.user_id}`}
    </>
  );
}

function actorOf({ kind, admin }: AuditEntry) {
  if (kind.endsWith('-on-server')) return 'by a command on the server';
  return `by ${admin ? `@${admin.user_id}` : 'a former admin'}`;
}

const COLUMNS: Column<AuditEntry>[] = [
  {
    label: 'Action',
    cell: ({ kind, detail }) => (
      <>
        <strong>{DEEDS[kind]}</strong>
        <Note>{detail}</Note>
      </>
    ),
  },
  { label: 'About', cell: subjectOf },
  { label: 'Admin', cell: actorOf },
  {
    label: 'Time',
    sort: 'created_at',
    type: 'date',
    cell: (row) => <Day value={row.created_at} hasClock />,
  },
];

const FILTERS = [filterOf('about', 'Subject', SUBJECTS)];

export default function AuditTable() {
  const table = useTable(api.admin.audit, { sort: 'created_at', order: 'desc' });

  return (
    <StudioProvider>
      <DataTable
        table={table}
        name="entries"
        columns={COLUMNS}
        filters={FILTERS}
        empty="What admins do is listed here, and kept for two years."
      />
    </StudioProvider>
  );
}
