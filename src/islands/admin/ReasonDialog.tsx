import { TextInput } from '@mantine/core';
import { useState, type ComponentProps } from 'react';
import { ConfirmDialog } from '../studio/ConfirmDialog.tsx';

type Props = Omit<ComponentProps<typeof ConfirmDialog>, 'onConfirm'> & {
  /** Who will read it, and where. */
  hint: string;
  onConfirm: (reason: string) => Promise<unknown>;
};

export function ReasonDialog({ hint, onConfirm, children, ...dialog }: Props) {
  const [reason, setReason] = useState('');

  return (
    <ConfirmDialog {...dialog} onConfirm={() => onConfirm(reason)}>
      {children}
      <TextInput
        label="Reason"
        description={hint}
        placeholder="Optional"
        dir="auto"
        maxLength={500}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </ConfirmDialog>
  );
}
