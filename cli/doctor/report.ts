import { styleText } from 'node:util';
import { causeOf } from '../../api/platform/cause.ts';
import { withDeadline } from '../../api/platform/deadline.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import { fault, type Finding, type Findings } from './finding.ts';

/** Longer than the checks' own limits, whose errors say more. */
const PATIENCE_MS = 25 * SECOND_MS;
const COLOURS = { ok: 'green', warning: 'yellow', fault: 'red' } as const;
const LABEL_WIDTH = 9;

const count = (amount: number, noun: string) =>
  `${amount || 'no'} ${noun}${amount === 1 ? '' : 's'}`;

/** Prints findings as they come, and keeps the score. */
export function openReport() {
  const totals = { ok: 0, warning: 0, fault: 0 };

  function print({ level, text, remedy }: Finding) {
    totals[level] += 1;
    console.log(`  ${styleText(COLOURS[level], level.padEnd(LABEL_WIDTH))}${text}`);
    if (remedy) console.log(`  ${' '.repeat(LABEL_WIDTH)}Fix: ${remedy}`);
  }

  return {
    /** `advice` is for a check that throws or never ends. */
    async section(title: string, findings: Findings, advice?: string) {
      console.log(`\n${styleText('bold', title)}`);
      let isOver = false;
      async function printAll() {
        for await (const finding of findings) if (!isOver) print(finding);
      }
      await withDeadline(printAll(), PATIENCE_MS).catch((error: unknown) =>
        print(fault(causeOf(error), advice)),
      );
      isOver = true;
    },

    /** Tells whether the site is free of faults. */
    close() {
      console.log(
        `\nFound ${count(totals.fault, 'fault')} and ${count(totals.warning, 'warning')}.`,
      );
      return totals.fault === 0;
    },
  };
}
