import { useSyncExternalStore } from 'react';
import { $positionSeconds } from '../../lib/player/state.ts';
import { indexAt } from '../../lib/follow-along/index-at.ts';

const onPosition = (listener: () => void) => $positionSeconds.listen(listener);

/** Which of these starts is being heard. It renders anew only when that changes. */
export const useIndexAt = (starts: number[]) =>
  useSyncExternalStore(
    onPosition,
    () => indexAt(starts, $positionSeconds.get()),
    () => -1,
  );
