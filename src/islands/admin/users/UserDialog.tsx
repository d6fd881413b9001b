import { api } from '../../../lib/api/browser.ts';
import type { ManagedUser } from '../../../lib/api/calls/admin.ts';
import { ConfirmDialog } from '../../studio/ConfirmDialog.tsx';
import { ReasonDialog } from '../ReasonDialog.tsx';
import { DeletionPlan } from './DeletionPlan.tsx';
import { LinkDialog } from './LinkDialog.tsx';

const CHANGES = {
  promote: {
    label: 'Make admin',
    change: { role: 'admin' },
    effect: 'They will be able to do all that you can, which includes removing you.',
  },
  demote: {
    label: 'Remove admin role',
    change: { role: 'user' },
    effect: 'They stay a member, and keep their own programs.',
  },
  verify: {
    label: 'Confirm address',
    change: { email_verified: true },
    effect: 'They will be able to publish, post and comment. Be sure that this address is theirs:',
  },
  restore: {
    label: 'Restore',
    change: { suspended: false },
    effect: 'They can sign in again, and their programs, posts and comments come back.',
  },
};

export type UserTask =
  keyof typeof CHANGES | 'suspend' | 'delete' | 'verify-email' | 'reset-password';

interface Props {
  task: UserTask;
  user: ManagedUser;
  onChanged: () => void;
  onClose: () => void;
}

export function UserDialog({ task, user, onChanged, onClose }: Props) {
  const handle = `@${user.user_id}`;
  const update = (change: object) => api.admin.updateUser(user.id, change).then(onChanged);

  if (task === 'verify-email' || task === 'reset-password') {
    return <LinkDialog purpose={task} user={user} onClose={onClose} />;
  }
  if (task === 'suspend') {
    return (
      <ReasonDialog
        title={`Suspend ${handle}?`}
        confirmLabel="Suspend"
        isDanger
        hint={`They see it when they try to sign in${user.email_verified ? ', and get it by mail' : ''}.`}
        onConfirm={(reason) => update({ suspended: true, reason })}
        onClose={onClose}
      >
        <p>
          They are signed out and taken off the air. Their programs, posts and comments are hidden
          until you restore them.
        </p>
      </ReasonDialog>
    );
  }
  if (task === 'delete') {
    return (
      <ReasonDialog
        title={`Delete ${handle}?`}
        confirmLabel="Delete for good"
        isDanger
        hint={`It stays in the audit log${user.email_verified ? ', and they get it by mail' : ''}.`}
        onConfirm={(reason) => api.admin.deleteUser(user.id, reason).then(onChanged)}
        onClose={onClose}
      >
        <DeletionPlan userId={user.id} />
      </ReasonDialog>
    );
  }

  const { label, change, effect } = CHANGES[task];
  return (
    <ConfirmDialog
      title={`${label}: ${handle}`}
      confirmLabel={label}
      onConfirm={() => update(change)}
      onClose={onClose}
    >
      <p>
        {effect} {task === 'verify' && <strong>{user.email}</strong>}
      </p>
    </ConfirmDialog>
  );
}
