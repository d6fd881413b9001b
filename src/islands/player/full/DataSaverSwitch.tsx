import { useStore } from '@nanostores/react';
import type { Episode } from '../../../lib/api/types.ts';
import { $savesData, chooseDataSaver } from '../../../lib/data-saver/switch.ts';
import { deviceSourceOf } from '../../../lib/player/device-source.ts';
import { sourceOf } from '../../../lib/player/source.ts';
import { isLive, type Track } from '../../../lib/player/track.ts';

const MEGABYTE = 1024 ** 2;

function costOf(track: Track, episode?: Episode) {
  if (isLive(track)) return 'A live stream has one size';
  if (sourceOf(track) === deviceSourceOf(track.id)) return 'Downloaded, so it uses no data';
  const { audio_size_bytes: bytes, duration_seconds: seconds, data_saver: small } = episode ?? {};
  if (!bytes || !seconds) return 'Smaller audio and pictures, where offered';

  const perHour = (sizeBytes: number) =>
    `${Math.round((sizeBytes * 3600) / seconds / MEGABYTE)} MB`;
  if (!small || !track.dataSaver) return `${perHour(bytes)} an hour. This episode has one size`;
  if (!new Audio().canPlayType(small.type))
    return `${perHour(bytes)} an hour. This browser cannot play the small version`;
  return `${perHour(small.size_bytes)} an hour when on, ${perHour(bytes)} when off`;
}

export function DataSaverSwitch({ track, episode }: { track: Track; episode?: Episode }) {
  const isOn = useStore($savesData);
  return (
    <label className="switch">
      <span>
        Data saver
        <small>{costOf(track, episode)}</small>
      </span>
      <input type="checkbox" role="switch" checked={isOn} onChange={() => chooseDataSaver(!isOn)} />
    </label>
  );
}
