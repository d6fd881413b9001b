import { useStore } from '@nanostores/react';
import { useState } from 'react';
import { formatDuration } from '../../../lib/format.ts';
import {
  $sleepSeconds,
  cancelSleep,
  sleepAtEnd,
  sleepInMinutes,
} from '../../../lib/player/sleep.ts';
import { Icon } from '../../ListeningIcon.tsx';
import { SleepLeft } from '../SleepLeft.tsx';

const MINUTES = [5, 10, 15, 30, 45, 60, 90];

export function SleepPicker({ live, chapterStarts }: { live: boolean; chapterStarts: number[] }) {
  const isSet = useStore($sleepSeconds) !== null;
  // Kept only while the list has the focus, so that arrow keys step on and a choice can be made again.
  const [chosen, setChosen] = useState<string>();

  function choose(choice: string) {
    setChosen(choice);
    if (choice === 'off') cancelSleep();
    else if (choice === 'chapter') sleepAtEnd(chapterStarts);
    else if (choice === 'episode') sleepAtEnd();
    else sleepInMinutes(Number(choice));
  }

  return (
    <div className="full-sleep">
      <Icon name="sleep" />
      {isSet ? <SleepLeft /> : <span aria-hidden>Sleep timer</span>}
      <select
        aria-label="Sleep timer"
        value={isSet ? (chosen ?? 'on') : 'off'}
        onChange={({ target }) => choose(target.value)}
        onBlur={() => setChosen(undefined)}
      >
        <option value="on" hidden disabled>
          On
        </option>
        <option value="off">Off</option>
        {MINUTES.map((minutes) => (
          <option key={minutes} value={minutes}>
            {formatDuration(minutes * 60)}
          </option>
        ))}
        {chapterStarts.length > 0 && <option value="chapter">End of chapter</option>}
        {!live && <option value="episode">End of episode</option>}
      </select>
    </div>
  );
}
