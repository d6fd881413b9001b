import type { MoveIn } from '../../lib/api/calls/move-in.ts';
import type { Check } from '../../lib/api/types.ts';
import { formatCount } from '../../lib/format.ts';

export const copiedSummary = ({ episodes: { total, outside } }: MoveIn) =>
  `${(total - outside).toLocaleString('en')} of ${formatCount(total, 'episode')} copied`;

/** What differs comes first, and all that matches shares one line. */
export function foldPassed(checks: Check[]): Check[] {
  const unmet = checks.filter(({ state }) => state !== 'passed');
  const passed = checks.filter(({ state }) => state === 'passed');
  if (passed.length === 0) return unmet;
  const title = `${formatCount(passed.length, 'check')} passed`;
  const advice = passed.map((check) => `${check.title}.`).join(' ');
  return [...unmet, { id: 'passed', state: 'passed', title, advice }];
}
