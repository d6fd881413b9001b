import { Button, TextInput } from '@mantine/core';
import { useState } from 'react';
import { api } from '../../../lib/api/browser.ts';
import type { ManagedUser, MemberLink } from '../../../lib/api/calls/admin.ts';
import { timeFormat } from '../../../lib/format.ts';
import { copyText } from '../../../lib/page/snackbar.ts';
import { Alert } from '../../studio/Alert.tsx';
import { Dialog } from '../../studio/Dialog.tsx';
import { useRequest } from '../../studio/useRequest.ts';

const PURPOSES = {
  'verify-email': { name: 'Confirmation link', power: 'confirms their address' },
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
  const { isSending, fault, send } = useRequest();
  const make = () => send(() => api.admin.makeLink(user.id, purpose).then(setLink));

  const buttons = (
    <>
      <Button variant="light" data-autofocus onClick={onClose}>
        Close
      </Button>
      <Button
        loading={isSending}
        onClick={link ? () => void copyText(link.url, 'Link copied') : make}
      >
        {link ? 'Copy link' : 'Make link'}
      </Button>
    </>
  );

  return (
    <Dialog title={`${name} for @${user.user_id}`} buttons={buttons} onClose={onClose}>
      <p>
        Whoever opens it {power}, so give it only to <bdi>{user.name}</bdi>. It works once, and
        replaces any that was mailed.
      </p>
      {link && (
        <TextInput
          label="Link"
          description={`Until ${timeFormat('clock').format(new Date(link.expires_at))}`}
          readOnly
          value={link.url}
          onFocus={({ target }) => target.select()}
        />
      )}
      {fault && <Alert tone="error">{fault}</Alert>}
    </Dialog>
  );
}
