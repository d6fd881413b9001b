import type { ComponentProps } from 'react';
import type { IconName } from '../../lib/icon-sets/listening.ts';
import { Icon } from '../ListeningIcon.tsx';

interface Props extends ComponentProps<'button'> {
  icon: IconName;
  label: string;
  /** The keyboard shortcut, for the tooltip. */
  keys?: string;
}

export function IconButton({ icon, label, keys, className = '', ...button }: Props) {
  return (
    <button
      className={`icon-button ${className}`}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      // A click leaves the focus where it was, so that Space still pauses instead of repeating this.
      onMouseDown={(event) => event.preventDefault()}
      {...button}
    >
      <Icon name={icon} />
    </button>
  );
}
