import type { ComponentProps, CSSProperties } from 'react';

interface Props extends ComponentProps<'input'> {
  value: number;
  max: number;
  marks?: number[];
}

/** More than these would leave no bar between them. */
const MAX_MARKS = 60;

/** A gap in the bar at each mark, under the middle of the 14-pixel thumb. */
function gapsAt(marks: number[], max: number) {
  const within = marks.filter((mark) => mark > 0 && mark < max);
  if (within.length === 0 || within.length > MAX_MARKS) return {};
  const stops = within.map((mark) => {
    const edge = (offsetPx: number) => `calc((100% - 14px) * ${mark / max} + ${7 + offsetPx}px)`;
    return `transparent 0 ${edge(-1.5)}, var(--surface) 0 ${edge(1.5)}`;
  });
  return { '--gaps': `linear-gradient(to right, ${stops.join()}, transparent 0)` };
}

export const filledTo = (value: number, max: number) =>
  ({ '--filled': `${(100 * value) / max}%` }) as CSSProperties;

export function Slider({ marks = [], ...props }: Props) {
  const style = { ...filledTo(props.value, props.max), ...gapsAt(marks, props.max) };
  return <input type="range" className="player-slider" min={0} style={style} {...props} />;
}
