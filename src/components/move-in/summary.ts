import type { MoveIn } from '../../lib/api/calls/move-in.ts';
import { formatCount } from '../../lib/format.ts';

export const copiedSummary = ({ episodes: { total, outside } }: MoveIn) =>
  `${(total - outside).toLocaleString('en')} of ${formatCount(total, 'episode')} copied`;
