import { formatCount } from '../../lib/format.ts';
import { ConfirmDialog } from '../studio/ConfirmDialog.tsx';
import { concerned, type Action, type TitledRow } from './actions.ts';

const NAMED_ROWS = 5;

interface Props<Row> {
  noun: string;
  action: Action<Row>;
  chosen: Row[];
  onConfirm: (rows: Row[]) => Promise<unknown>;
  onClose: () => void;
}

export function ActionDialog<Row extends TitledRow>(props: Props<Row>) {
  const { noun, action, chosen, onConfirm, onClose } = props;
  const rows = concerned(action, chosen);
  const skipped = chosen.length - rows.length;
  const deed = `${action.verb} ${formatCount(rows.length, noun)}`;

  return (
    <ConfirmDialog
      title={`${deed}?`}
      confirmLabel={deed}
      isDanger={action.isDanger}
      onConfirm={() => onConfirm(rows)}
      onClose={onClose}
    >
      <ul className="dashboard-names">
        {rows.slice(0, NAMED_ROWS).map(({ id, title }) => (
          <li key={id}>
            <bdi className="clamp">{title}</bdi>
          </li>
        ))}
        {rows.length > NAMED_ROWS && <li>and {rows.length - NAMED_ROWS} more</li>}
      </ul>
      <p>{action.consequence(rows)}</p>
      {skipped > 0 && (
        <p className="muted">
          This leaves out {formatCount(skipped, noun)} {action.skips?.because}.
        </p>
      )}
    </ConfirmDialog>
  );
}
