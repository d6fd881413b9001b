import { stringify } from 'csv-stringify/sync';

/** The mark makes Excel read it as UTF-8, and a title must never run there as a formula. */
export function sendCsv(filename: string, columns: string[], rows: unknown[][]) {
  const csv = stringify(rows, {
    header: true,
    columns,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
  });
  return new Response(csv, {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${filename}"`,
      'cache-control': 'no-store',
    },
  });
}
