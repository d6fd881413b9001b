import type { Program } from '../../../lib/api/types.ts';
import { formatCount } from '../../../lib/format.ts';
import { ConfirmDialog } from '../../studio/ConfirmDialog.tsx';
import { ReasonDialog } from '../ReasonDialog.tsx';
import type { RowAction } from '../RowMenu.tsx';

const STATUSES = {
  active: { label: 'Activate', effect: 'Its pages, feed and audio become public.' },
  pending: {
    label: 'Hold for review',
    effect: 'Only its team and the admins see it until you approve it.',
  },
  suspended: {
    label: 'Suspend',
    effect:
      'Its pages, feed and audio go off the site at once, and a running broadcast ends. Nothing is deleted.',
  },
};

export interface ProgramTask {
  program: Program;
  goal: Program['status'] | 'deleted';
}

const labelOf = ({ status }: Program, goal: Program['status']) =>
  status === 'pending' && goal === 'active' ? 'Approve' : STATUSES[goal].label;

export const programActions = (
  program: Program,
  open: (task: ProgramTask) => void,
): RowAction[] => [
  ...(['active', 'pending', 'suspended'] as const)
    .filter((goal) => goal !== program.status)
    .map((goal) => ({ label: labelOf(program, goal), run: () => open({ program, goal }) })),
  { label: 'Delete', isDanger: true, run: () => open({ program, goal: 'deleted' }) },
];

interface Props extends ProgramTask {
  /** A podcast has calls of its own for these, and the same id as its program. */
  calls: {
    setStatus: (id: string, fields: object) => Promise<unknown>;
    delete: (id: string) => Promise<unknown>;
  };
  onChanged: () => void;
  onClose: () => void;
}

export function ProgramDialog({ program, goal, calls, onChanged, onClose }: Props) {
  const { id, title, kind, owner, episode_count } = program;
  const noun = kind === 'podcast' ? 'podcast' : 'program';
  const name = (
    <strong className="clamp" dir="auto">
      {title}
    </strong>
  );

  if (goal === 'deleted') {
    return (
      <ConfirmDialog
        title={`Delete this ${noun}?`}
        confirmLabel="Delete for good"
        isDanger
        onConfirm={() => calls.delete(id).then(onChanged)}
        onClose={onClose}
      >
        {name}
        <p>
          It goes with its {formatCount(episode_count, 'published episode')}, any drafts, and all
          their likes and comments.{' '}
          {kind === 'podcast' ? 'The outside feed is untouched.' : 'This cannot be undone.'}
        </p>
      </ConfirmDialog>
    );
  }

  return (
    <ReasonDialog
      title={
        goal === 'pending'
          ? `Hold this ${noun} for review?`
          : `${labelOf(program, goal)} this ${noun}?`
      }
      confirmLabel={labelOf(program, goal)}
      isDanger={goal === 'suspended'}
      hint={owner ? 'Its team gets it in a notification.' : 'It stays in the audit log.'}
      onConfirm={(reason) => calls.setStatus(id, { status: goal, reason }).then(onChanged)}
      onClose={onClose}
    >
      {name}
      <p>{STATUSES[goal].effect}</p>
    </ReasonDialog>
  );
}
