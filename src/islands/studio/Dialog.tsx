import { Modal } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';

interface Props {
  title: string;
  children: ReactNode;
  /** The one with `data-autofocus` should do no harm. */
  buttons: ReactNode;
  onClose: () => void;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, children, buttons, onClose }: Props) {
  const [opener] = useState(document.activeElement);

  // Mantine returns the focus only from a dialog that stays mounted.
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus());
    },
    [opener],
  );

  return (
    <Modal
      opened
      onClose={onClose}
      title={title}
      withCloseButton={false}
      centered
      radius="lg"
      padding="lg"
    >
      <div className="stack">
        {children}
        <div className="row studio-dialog-buttons">{buttons}</div>
      </div>
    </Modal>
  );
}
