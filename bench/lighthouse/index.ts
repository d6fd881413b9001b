import { openSite, type Engine, type Size } from '../site/index.ts';
import { publicAddresses } from './addresses.ts';
import { audit, TARGETS, type Report } from './audit.ts';

const columns = (first: string, rest: unknown[]) =>
  `  ${first.padEnd(28)}${rest.map((each) => String(each).padStart(15)).join('')}`;

/** A page that is kept out of search engines loses SEO points for that alone. */
const meetsTargets = ({ scores, isIndexed, failedOf }: Report) =>
  Object.entries(TARGETS).every(([name, least], index) =>
    name === 'seo' && !isIndexed ? failedOf.seo.length === 0 : scores[index] >= least,
  );

function print(pattern: string, report: Report) {
  console.log(columns(pattern, report.scores) + (meetsTargets(report) ? '' : ' !'));
  for (const failure of Object.values(report.failedOf).flat()) console.log(`      ${failure}`);
}

export async function lighthouse({
  engine,
  size,
  only,
}: {
  engine: Engine;
  size: Size;
  only?: RegExp;
}) {
  await using site = await openSite(engine, size);
  const addresses = await publicAddresses(site);
  const reports = new Map<string, Report>();

  console.log(columns('Indexed', Object.keys(TARGETS)));
  for (const { pattern, url } of addresses.filter(({ pattern }) => only?.test(pattern) ?? true)) {
    // The server's first rendering of a page loads its code.
    await (await fetch(url)).arrayBuffer();
    const report = await audit(url);
    reports.set(pattern, report);
    if (report.isIndexed) print(pattern, report);
  }
  console.log('  Kept out of search engines, which fails the audit is-crawlable');
  for (const [pattern, report] of reports) if (!report.isIndexed) print(pattern, report);
  const met = [...reports.values()].filter(meetsTargets);
  console.log(`  ${met.length} of ${reports.size} meet the targets, is-crawlable aside.`);
}
