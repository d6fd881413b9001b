import { useStore } from '@nanostores/react';
import { setVolume } from '../../lib/player/engine.ts';
import { $muted, $speed, $volume, SPEEDS } from '../../lib/player/state.ts';
import { IconButton } from './IconButton.tsx';
import { Slider } from './Slider.tsx';

export function SpeedPicker() {
  const speed = useStore($speed);
  return (
    <select
      className="player-speed"
      aria-label="Speed"
      title="Speed (Shift + ← →)"
      value={speed}
      onChange={({ target }) => $speed.set(Number(target.value))}
    >
      {SPEEDS.map((option) => (
        <option key={option} value={option}>
          {option}×
        </option>
      ))}
    </select>
  );
}

export function VolumeControl() {
  const volume = useStore($volume);
  const muted = useStore($muted);
  const heard = muted ? 0 : volume;
  return (
    <div className="player-volume">
      <IconButton
        icon={heard ? 'volume' : 'muted'}
        label={muted ? 'Unmute' : 'Mute'}
        onClick={() => $muted.set(!muted)}
      />
      <Slider
        aria-label="Volume"
        aria-valuetext={`${Math.round(heard * 100)}%`}
        title="Volume (Shift + ↑ ↓)"
        max={1}
        step={0.05}
        value={heard}
        onChange={({ target }) => setVolume(target.valueAsNumber)}
      />
    </div>
  );
}
