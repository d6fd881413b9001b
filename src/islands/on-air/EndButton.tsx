import { Button } from '@mantine/core';
import { useState } from 'react';
import { ConfirmDialog } from '../studio/ConfirmDialog.tsx';

export function EndButton({ isEnding, end }: { isEnding: boolean; end: () => Promise<void> }) {
  const [isAsking, setAsking] = useState(false);

  return (
    <>
      <Button variant="danger" loading={isEnding} onClick={() => setAsking(true)}>
        End show
      </Button>
      {isAsking && (
        <ConfirmDialog
          title="End the show?"
          confirmLabel="End it now"
          cancelLabel="Stay on air"
          isDanger
          onConfirm={end}
          onClose={() => setAsking(false)}
        >
          <p>The broadcast stops for everyone. Going live again starts a new one.</p>
        </ConfirmDialog>
      )}
    </>
  );
}
