import type { Check } from '../../platform/checklist.ts';

type Advice = string | false | undefined;

/** A check passes unless it has advice to give. */
export function check(
  id: string,
  title: string,
  { failed, warning }: { failed?: Advice; warning?: Advice },
): Check {
  if (failed) return { id, title, state: 'failed', advice: failed };
  if (warning) return { id, title, state: 'warning', advice: warning };
  return { id, title, state: 'passed', advice: null };
}
