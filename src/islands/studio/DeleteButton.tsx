import { Button, Modal } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { faultsOf } from '../../lib/forms/faults.ts';
import { Alert } from './Alert.tsx';

interface Props {
  label: string;
  /** What will be lost. */
  children: ReactNode;
  onConfirm: () => Promise<void>;
}

export function DeleteButton({ label, children, onConfirm }: Props) {
  const [step, setStep] = useState<'closed' | 'asking' | 'deleting'>('closed');
  const [message, setMessage] = useState<string>();

  function confirm() {
    setStep('deleting');
    onConfirm().catch((error: unknown) => {
      setStep('asking');
      setMessage(faultsOf(error, []).message);
    });
  }

  return (
    <>
      <Button variant="caution" onClick={() => setStep('asking')}>
        {label}
      </Button>
      <Modal
        opened={step !== 'closed'}
        onClose={() => setStep('closed')}
        title={`${label}?`}
        withCloseButton={false}
        centered
        radius="lg"
        padding="lg"
      >
        <div className="stack">
          <p>{children} This cannot be undone.</p>
          {message && <Alert tone="error">{message}</Alert>}
          <div className="row">
            <Button variant="light" data-autofocus onClick={() => setStep('closed')}>
              Keep it
            </Button>
            <Button variant="danger" loading={step === 'deleting'} onClick={confirm}>
              Delete for good
            </Button>
          </div>
        </div>
      </Modal>
    </>
  );
}
