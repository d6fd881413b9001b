import { useEffect, useState } from 'react';
import { api } from '../../lib/api/browser.ts';
import type { AudioProcessing } from '../../lib/api/calls/processing.ts';
import type { Episode } from '../../lib/api/types.ts';

const POLL_MS = 1500;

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

  return { ...current, show };
}

export type Processing = ReturnType<typeof useProcessing>;
