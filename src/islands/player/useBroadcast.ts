import { useEffect, useState } from 'react';
import { api } from '../../lib/api/listener.ts';
import type { Broadcast } from '../../lib/api/calls/live.ts';
import { broadcastOf } from '../../lib/player/live.ts';
import { isLive, type Track } from '../../lib/player/track.ts';

const POLL_MS = 10_000;

/** What a live track is playing, kept current while it is heard, on the lock screen too. */
export function useBroadcast(track: Track | null, isHeard: boolean): Broadcast | undefined {
  const [found, setFound] = useState<{ track: Track; broadcast?: Broadcast }>();

  useEffect(() => {
    if (!track || !isLive(track) || !isHeard) return undefined;
    let isCurrent = true;
    async function poll(track: Track) {
      const onAir = await api.live.onAir().catch(() => undefined);
      if (!onAir || !isCurrent) return;
      const broadcast = broadcastOf(track, onAir);
      setFound({ track, broadcast });
      const metadata = 'mediaSession' in navigator ? navigator.mediaSession.metadata : null;
      if (metadata && broadcast) metadata.artist = broadcast.now_playing ?? broadcast.program.title;
    }
    void poll(track);
    const timer = setInterval(() => void poll(track), POLL_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [track, isHeard]);

  return isHeard && found?.track === track ? found.broadcast : undefined;
}
