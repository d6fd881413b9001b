import { useEffect, useState } from 'react';
import { api } from '../../lib/api/browser.ts';
import { messageOf } from '../../lib/api/error.ts';
import { renewSession } from '../../lib/api/listener.ts';
import type { AudioProcessing } from '../../lib/api/calls/processing.ts';
import type { Episode } from '../../lib/api/types.ts';

const POLL_MS = 1500;

/** Sends a request about the audio, and gives the words of its refusal, if any. */
export type Ask = (request: () => Promise<AudioProcessing>) => Promise<string | undefined>;

/** An episode and its processing, kept current for as long as there is work on it. */
export function useProcessing(initial: { episode: Episode; processing: AudioProcessing }) {
  const [current, setCurrent] = useState(initial);
  const { id } = initial.episode;

  useEffect(() => {
    if (current.processing.state !== 'working') return;
    let isWanted = true;
    async function look() {
      const processing = await api.processing.get(id);
      return { processing, episode: await api.episodes.get(id) };
    }
    const timer = setTimeout(() => {
      void look()
        .catch(() => ({ ...current }))
        .then((next) => isWanted && setCurrent(next));
    }, POLL_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [current, id]);

  const show = (processing: AudioProcessing) =>
    setCurrent(({ episode }) => ({ episode, processing }));

  const ask: Ask = async (request) => {
    try {
      await renewSession();
      show(await request());
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  };

  return { ...current, ask, show };
}

/** One part's request: whether it is under way, and why it was refused. */
export function useRequest(ask: Ask) {
  const [isSending, setSending] = useState(false);
  const [fault, setFault] = useState<string>();

  async function send(request: () => Promise<AudioProcessing>) {
    setSending(true);
    const refusal = await ask(request);
    setSending(false);
    setFault(refusal);
    return refusal === undefined;
  }

  return { isSending, fault, send };
}
