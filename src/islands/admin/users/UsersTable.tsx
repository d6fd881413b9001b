import { useState } from 'react';
import { MEMBER_STANDINGS, standingOfMember } from '../../../lib/standings.ts';
import { api } from '../../../lib/api/browser.ts';
import type { ManagedUser } from '../../../lib/api/calls/admin.ts';
import { Avatar } from '../../Avatar.tsx';
import { StudioProvider } from '../../studio/StudioProvider.tsx';
import { Day, Note, Status } from '../../tables/cells.tsx';
import type { Column } from '../../tables/columns.ts';
import { DataTable } from '../../tables/DataTable.tsx';
import { useTable } from '../../tables/useTable.ts';
import { filterOf } from '../../tables/filters.ts';
import { RowMenu } from '../RowMenu.tsx';
import { UserDialog, type UserTask } from './UserDialog.tsx';

function MemberName({ user }: { user: ManagedUser }) {
  const name = <bdi>{user.name}</bdi>;

  return (
    <div className="cell-lead">
      <Avatar user={user} size={40} />
      <div>
        <div className="clamp">
          {user.suspended ? <strong>{name}</strong> : <a href={`/users/${user.user_id}`}>{name}</a>}{' '}
          {user.role === 'admin' && <span className="badge">Admin</span>}
        </div>
        <Note>@{user.user_id}</Note>
      </div>
    </div>
  );
}

const COLUMNS: Column<ManagedUser>[] = [
  { label: 'Name', sort: 'name', cell: (user) => <MemberName user={user} /> },
  { label: 'E-mail', sort: 'email', cell: ({ email }) => <a href={`mailto:${email}`}>{email}</a> },
  {
    label: 'Status',
    cell: (user) => <Status {...standingOfMember(user)} note={user.suspension_reason} />,
  },
  { label: 'Programs', type: 'number', cell: (user) => user.program_count },
  {
    label: 'Joined',
    sort: 'created_at',
    type: 'date',
    cell: (user) => <Day value={user.created_at} />,
  },
];

const FILTERS = [
  filterOf('role', 'Role', { admin: { label: 'Admins' }, user: { label: 'Members' } }),
  filterOf('status', 'Status', MEMBER_STANDINGS),
];

export default function UsersTable({ viewerId }: { viewerId?: string }) {
  const table = useTable(api.admin.users, { sort: 'created_at', order: 'desc' });
  const [open, setOpen] = useState<{ task: UserTask; user: ManagedUser }>();

  function menuOf(user: ManagedUser) {
    const { role, suspended, email_verified } = user;
    const offer = (label: string, task: UserTask) => ({
      label,
      run: () => setOpen({ task, user }),
    });
    const actions = [
      role === 'admin' ? offer('Remove admin role', 'demote') : offer('Make admin', 'promote'),
      !email_verified && offer('Confirm address', 'verify'),
      !email_verified && !suspended && offer('Get confirmation link', 'verify-email'),
      !suspended && offer('Get password reset link', 'reset-password'),
      suspended ? offer('Restore', 'restore') : offer('Suspend', 'suspend'),
      { ...offer('Delete', 'delete'), isDanger: true },
    ];
    return <RowMenu name={`@${user.user_id}`} actions={actions} />;
  }

  // Admins who have given up their own standing can load no more rows.
  const onChanged = () => (open?.user.id === viewerId ? location.assign('/') : table.reload());

  return (
    <StudioProvider>
      <DataTable
        table={table}
        name="members"
        columns={COLUMNS}
        filters={FILTERS}
        empty="Nobody has joined yet."
        rowActions={menuOf}
      />
      {open && <UserDialog {...open} onChanged={onChanged} onClose={() => setOpen(undefined)} />}
    </StudioProvider>
  );
}
