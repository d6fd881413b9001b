import type { Drawing } from '../lib/icon-sets/shapes.ts';

export function Svg({ className, shapes }: Drawing) {
  return (
    <svg
      className={className}
      viewBox="0 0 24 24"
      aria-hidden
      dangerouslySetInnerHTML={{ __html: shapes }}
    />
  );
}
