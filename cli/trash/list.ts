import {
  describeFiles,
  getCleanUpState,
  HOW_TO_CONFIRM,
  listTrash,
} from '../../api/clean-up/index.ts';
import type { Database } from '../../api/platform/database/index.ts';
import { oneLine } from '../../api/platform/http/fields.ts';
import { describeBytes, isoTime } from '../../api/platform/units.ts';

const HEADINGS = ['KEY', 'SIZE', 'REMOVED', 'KEPT UNTIL', 'WHAT'];

const day = (epochMs: number) => isoTime(epochMs).slice(0, 10);

function printTable(rows: string[][]) {
  const widths = HEADINGS.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  for (const row of rows) {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    console.log(cells.join('  ').trimEnd());
  }
}

export async function printTrash(db: Database, words: string[], limit: number) {
  const { trash, is_paused, refusals } = await getCleanUpState(db);
  const found = await listTrash(db, words, limit + 1);
  const rows = found
    .slice(0, limit)
    .map(({ key, size_bytes, trashed_at, purge_at, kind, title }) => [
      key,
      describeBytes(size_bytes),
      day(trashed_at),
      day(purge_at),
      title ? `${oneLine(title)} (${kind})` : kind,
    ]);
  if (rows.length > 0) printTable([HEADINGS, ...rows]);
  else if (trash.file_count > 0) console.log('No file matches.');
  if (found.length > limit) console.log('There are more. Add words, or raise --limit.');
  console.log(
    trash.file_count ? `The trash holds ${describeFiles(trash)}.` : 'The trash is empty.',
  );
  if (is_paused) console.log('A backup is running, so nothing is deleted for now.');
  for (const { explanation } of refusals) console.log(`${explanation} ${HOW_TO_CONFIRM}`);
}
