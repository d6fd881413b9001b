import type { ComponentProps, CSSProperties } from 'react';

interface Props extends ComponentProps<'input'> {
  value: number;
  max: number;
}

export const filledTo = (value: number, max: number) =>
  ({ '--filled': `${(100 * value) / max}%` }) as CSSProperties;

export function Slider(props: Props) {
  const filled = filledTo(props.value, props.max);
  return <input type="range" className="player-slider" min={0} style={filled} {...props} />;
}
