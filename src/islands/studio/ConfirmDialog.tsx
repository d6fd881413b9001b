import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Alert } from './Alert.tsx';
import { Dialog } from './Dialog.tsx';
import { useRequest } from './useRequest.ts';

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

export function ConfirmDialog(props: Props) {
  const { title, confirmLabel, cancelLabel, isDanger, children, onConfirm, onClose } = props;
  const { isSending, fault, send } = useRequest();

  const buttons = (
    <>
      <Button variant="light" data-autofocus onClick={onClose}>
        {cancelLabel ?? 'Cancel'}
      </Button>
      <Button
        variant={isDanger ? 'danger' : 'filled'}
        loading={isSending}
        onClick={() => send(() => onConfirm().then(onClose))}
      >
        {confirmLabel}
      </Button>
    </>
  );

  return (
    <Dialog title={title} buttons={buttons} onClose={onClose}>
      {children}
      {fault && <Alert tone="error">{fault}</Alert>}
    </Dialog>
  );
}
