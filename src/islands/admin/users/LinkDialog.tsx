import { Button, Modal, TextInput } from '@mantine/core';
import { useFocusReturn } from '@mantine/hooks';
import { useState } from 'react';
import { api } from '../../../lib/api/browser.ts';
import type { ManagedUser, MemberLink } from '../../../lib/api/calls/admin.ts';
import { messageOf } from '../../../lib/api/error.ts';
import { copyText } from '../../../lib/page/snackbar.ts';
import { Alert } from '../../studio/Alert.tsx';
import { Moment } from '../cells.tsx';

const PURPOSES = {
  'verify-email': { name: 'Verification link', power: 'confirms their address' },
  'reset-password': { name: 'Password reset link', power: 'can take over the account' },
};

interface Props {
  purpose: keyof typeof PURPOSES;
  user: ManagedUser;
  onClose: () => void;
}

export function LinkDialog({ purpose, user, onClose }: Props) {
  const { name, power } = PURPOSES[purpose];
  const [link, setLink] = useState<MemberLink>();
  const [fault, setFault] = useState<string>();
  const [isBusy, setIsBusy] = useState(false);
  const returnFocus = useFocusReturn({ opened: true });

  function make() {
    setIsBusy(true);
    setFault(undefined);
    void api.admin
      .makeLink(user.id, purpose)
      .then(setLink, (error: unknown) => setFault(messageOf(error)))
      .finally(() => setIsBusy(false));
  }

  function close() {
    onClose();
    setTimeout(returnFocus);
  }

  return (
    <Modal
      opened
      onClose={close}
      title={`${name} for @${user.user_id}`}
      withCloseButton={false}
      centered
      radius="lg"
      padding="lg"
    >
      <div className="stack">
        <p>
          Whoever opens it {power}, so give it only to <bdi>{user.name}</bdi>. It works once, and
          replaces any that was mailed.
        </p>
        {link && (
          <TextInput
            label="Link"
            description={
              <>
                Until <Moment value={link.expires_at} precision="clock" />
              </>
            }
            readOnly
            value={link.url}
            onFocus={({ target }) => target.select()}
          />
        )}
        {fault && <Alert tone="error">{fault}</Alert>}
        <div className="row">
          <Button variant="light" data-autofocus onClick={close}>
            Close
          </Button>
          <Button
            loading={isBusy}
            onClick={link ? () => void copyText(link.url, 'Link copied') : make}
          >
            {link ? 'Copy link' : 'Make link'}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
