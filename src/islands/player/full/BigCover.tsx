import { useStore } from '@nanostores/react';
import { useState } from 'react';
import type { Cover } from '../../../lib/api/types.ts';
import { $savesData } from '../../../lib/data-saver/switch.ts';
import type { Track } from '../../../lib/player/track.ts';

/** The thumbnail stands in until the picture has come, and with no network. */
export function BigCover({ track, cover }: { track: Track; cover?: Cover }) {
  const src = useStore($savesData) ? cover?.sizes[1]?.path : track.artwork;
  const [failed, setFailed] = useState<string>();
  return (
    <div className="full-cover">
      <img src={track.thumbnail} alt="" />
      {src && src !== failed && <img src={src} alt="" onError={() => setFailed(src)} />}
    </div>
  );
}
