import { useStore } from '@nanostores/react';
import { skipToNext } from '../../../lib/listening/advance.ts';
import { $queue } from '../../../lib/listening/queue.ts';
import { $heard, isAnother, skipToPrevious } from '../../../lib/player/steps.ts';
import { IconButton } from '../IconButton.tsx';
import { Transport } from '../Transport.tsx';

export function Steps({ live }: { live: boolean }) {
  const hasPrevious = useStore($heard).some(isAnother);
  const hasNext = useStore($queue).some(isAnother);
  return (
    <div className="full-steps">
      {!live && (
        <IconButton
          icon="previous"
          label="Previous episode"
          aria-disabled={!hasPrevious}
          onClick={skipToPrevious}
        />
      )}
      <Transport live={live} />
      {!live && (
        <IconButton
          icon="next"
          label="Next episode"
          aria-disabled={!hasNext}
          onClick={skipToNext}
        />
      )}
    </div>
  );
}
