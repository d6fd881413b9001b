import { useEffect, useRef, useState } from 'react';

/** Plays stretches of the file, apart from the site's player. */
export function usePreview(path: string) {
  const element = useRef<HTMLAudioElement>(null);
  const [playing, setPlaying] = useState<{ name: string; to: number; at: number }>();
  const [hasFailed, setFailed] = useState(false);
  const to = playing?.to;

  // The timeupdate event comes too seldom to stop where the cut is.
  useEffect(() => {
    const audio = element.current;
    if (!audio || to === undefined) return;
    const timer = setInterval(() => {
      const isOver = audio.ended || audio.currentTime >= to;
      setPlaying((now) => (now && !isOver ? { ...now, at: audio.currentTime } : undefined));
    }, 30);
    return () => clearInterval(timer);
  }, [to]);

  useEffect(() => {
    if (to === undefined) element.current?.pause();
  }, [to]);
  useEffect(() => () => element.current?.pause(), []);

  async function toggle(name: string, from: number, until: number) {
    if (playing?.name === name) return setPlaying(undefined);
    const audio = (element.current ??= new Audio());
    setFailed(false);
    if (audio.getAttribute('src') !== path || audio.error) audio.src = path;
    audio.currentTime = from;
    setPlaying({ name, to: until, at: from });
    await audio.play().catch(() => undefined);
    if (!audio.error) return;
    setPlaying(undefined);
    setFailed(true);
  }

  return { playing, hasFailed, toggle };
}
