import { Button, Modal } from '@mantine/core';
import { useState } from 'react';

export function EndButton({ isEnding, onConfirm }: { isEnding: boolean; onConfirm: () => void }) {
  const [isAsking, setAsking] = useState(false);

  function confirm() {
    setAsking(false);
    onConfirm();
  }

  return (
    <>
      <Button variant="danger" loading={isEnding} onClick={() => setAsking(true)}>
        End show
      </Button>
      <Modal
        opened={isAsking}
        onClose={() => setAsking(false)}
        title="End the show?"
        withCloseButton={false}
        centered
        radius="lg"
        padding="lg"
      >
        <div className="stack">
          <p>The broadcast stops for everyone. Going live again starts a new one.</p>
          <div className="row">
            <Button variant="light" data-autofocus onClick={() => setAsking(false)}>
              Stay on air
            </Button>
            <Button variant="danger" onClick={confirm}>
              End it now
            </Button>
          </div>
        </div>
      </Modal>
    </>
  );
}
