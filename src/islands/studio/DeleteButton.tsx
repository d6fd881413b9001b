import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { ConfirmDialog } from './ConfirmDialog.tsx';

interface Props {
  label: string;
  /** What will be lost. */
  children: ReactNode;
  onConfirm: () => Promise<void>;
}

export function DeleteButton({ label, children, onConfirm }: Props) {
  const [isAsking, setIsAsking] = useState(false);

  return (
    <>
      <Button variant="caution" onClick={() => setIsAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={`${label}?`}
          confirmLabel="Delete for good"
          cancelLabel="Keep it"
          isDanger
          onConfirm={onConfirm}
          onClose={() => setIsAsking(false)}
        >
          <p>{children} This cannot be undone.</p>
        </ConfirmDialog>
      )}
    </>
  );
}
