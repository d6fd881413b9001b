import { Button } from '@mantine/core';
import { useStore } from '@nanostores/react';
import type { ReactNode } from 'react';
import { $session } from '../../lib/session.ts';
import { Alert } from './Alert.tsx';
import { StudioProvider } from './StudioProvider.tsx';
import type { Submission } from './useSubmission.ts';

interface Props {
  submission: Submission;
  submitLabel: string;
  /** Shown opposite the submit button. */
  otherAction?: ReactNode;
  children: ReactNode;
}

/** The frame of every creator's form: Mantine, the form's own message and its buttons. */
export function StudioForm({ submission, submitLabel, otherAction, children }: Props) {
  const session = useStore($session);

  return (
    <StudioProvider>
      <form className="stack studio-form" noValidate onSubmit={submission.onSubmit}>
        {children}
        {session && submission.message && <Alert tone="error">{submission.message}</Alert>}
        {!session && (
          <Alert tone="warning">
            You have been signed out.{' '}
            <a href="/login" target="_blank">
              Sign in in a new tab
            </a>
            , then try again here. What you typed is kept.
          </Alert>
        )}
        <div className="row studio-actions">
          <Button type="submit" loading={submission.isSending}>
            {submitLabel}
          </Button>
          {otherAction}
        </div>
      </form>
    </StudioProvider>
  );
}
