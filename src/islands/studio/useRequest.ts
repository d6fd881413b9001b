import { useState } from 'react';
import { messageOf } from '../../lib/api/error.ts';
import { renewSession } from '../../lib/api/listener.ts';

/** One button's call to the API: whether it is under way, and why it was refused. */
export function useRequest() {
  const [isSending, setSending] = useState(false);
  const [fault, setFault] = useState<string>();

  async function run(request: () => Promise<unknown>) {
    setSending(true);
    setFault(undefined);
    await renewSession();
    try {
      await request();
    } catch (error) {
      setFault(messageOf(error));
    } finally {
      setSending(false);
    }
  }

  return { isSending, fault, send: (request: () => Promise<unknown>) => void run(request) };
}
