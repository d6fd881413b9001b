import type { Mark } from '../../lib/community/marks.ts';
import { formatCount } from '../../lib/format.ts';
import { useMark } from './useMark.ts';

export default function MarkCount({
  name,
  mark,
  noun,
}: {
  name: string;
  mark: Mark;
  noun: string;
}) {
  return <>{formatCount(useMark(name, mark).count, noun)}</>;
}
