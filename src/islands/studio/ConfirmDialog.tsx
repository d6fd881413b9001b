import { Button, Modal } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../lib/api/error.ts';
import { Alert } from './Alert.tsx';
import '../tables/tables.css';

interface Props {
  title: string;
  confirmLabel: string;
  cancelLabel?: string;
  isDanger?: boolean;
  /** What will happen, and any field that it needs. */
  children: ReactNode;
  /** The dialog closes once it succeeds, and shows the API's refusal otherwise. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
}

/** Asks before an action. It is open for as long as it is rendered. */
export function ConfirmDialog(props: Props) {
  const {
    title,
    confirmLabel,
    cancelLabel = 'Cancel',
    isDanger,
    children,
    onConfirm,
    onClose,
  } = props;
  const [isBusy, setIsBusy] = useState(false);
  const [message, setMessage] = useState<string>();
  const [opener] = useState(document.activeElement);

  function close() {
    onClose();
    // Mantine returns the focus only from a dialog that stays mounted.
    if (opener instanceof HTMLElement) setTimeout(() => opener.focus());
  }

  function confirm() {
    setIsBusy(true);
    onConfirm().then(close, (error: unknown) => {
      setIsBusy(false);
      setMessage(messageOf(error));
    });
  }

  return (
    <Modal
      opened
      onClose={close}
      title={title}
      withCloseButton={false}
      centered
      radius="lg"
      padding="lg"
    >
      <div className="stack">
        {children}
        {message && <Alert tone="error">{message}</Alert>}
        <div className="row table-confirm">
          <Button variant="light" data-autofocus onClick={close}>
            {cancelLabel}
          </Button>
          <Button variant={isDanger ? 'danger' : 'filled'} loading={isBusy} onClick={confirm}>
            {confirmLabel}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
