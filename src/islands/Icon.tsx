import { iconOf, type IconName } from '../lib/icons.ts';

export function Icon({ name }: { name: IconName }) {
  const { className, shapes } = iconOf(name);
  return (
    <svg
      className={className}
      viewBox="0 0 24 24"
      aria-hidden
      dangerouslySetInnerHTML={{ __html: shapes }}
    />
  );
}
