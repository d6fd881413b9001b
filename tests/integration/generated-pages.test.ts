// Sends odd addresses, queries and forms to every page. See generated-calls.test.ts for FUZZ_RUNS.
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { encode } from '../support/generated/calls.ts';
import { ODD_NUMBERS, oddCursor, oddDay, oddText } from '../support/generated/odd-values.ts';
import { visitsOf } from '../support/markup/pages.ts';
import { openMarkedUpSite } from '../support/markup/site.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = Number(process.env.FUZZ_RUNS ?? 1);

const QUERY_NAMES =
  'added cancelled claimed closed cursor following intent invitation next notice period program program_id published q resent role saved theme thread token type user_id view sort order'.split(
    ' ',
  );
const CSRF = 'c'.repeat(43);

const values = fc.oneof(oddText, oddText, oddDay, oddCursor([]), fc.constantFrom(...ODD_NUMBERS));
const joined = (fields: object) =>
  Object.entries(fields)
    .map(([name, value]) => `${name}=${encode(value)}`)
    .join('&');

/** The page's plain forms that post to itself, but none that takes an address to fetch. */
function formsIn(html: string) {
  const forms = html.match(/<form[^>]*method="post".*?<\/form>/gis) ?? [];
  const fieldOf = (tag: string) => [
    / name="([^"]+)"/.exec(tag)[1],
    / value="([^"]*)"/.exec(tag)?.[1] ?? 'a',
  ];
  return forms
    .filter((form) => !/action="\/logout"|name="\w*url"/.test(form))
    .map((form) => ({
      action: /^<form[^>]* action="(\/[^"]*)"/.exec(form)?.[1],
      fields: Object.fromEntries(
        (form.match(/<(input|select|textarea|button)[^>]* name="[^>]+>/g) ?? []).map(fieldOf),
      ),
    }));
}

test('no address, query or form fails a page', { timeout: RUNS * 120_000 }, async () => {
  const site = await openMarkedUpSite();
  onTestFinished(site.close);
  let seed = SEED * 1_000_000;
  const sample = (arbitrary) =>
    fc.sample(arbitrary, { seed: (seed += 1), numRuns: RUNS, unbiased: true });
  const posts = [];
  const faults = [];

  async function visit(token: string, path: string, body?: string) {
    const response = await fetch(site.server.origin + path, {
      method: body ? 'POST' : 'GET',
      body,
      redirect: 'manual',
      headers: {
        cookie: `auth-token=${token}; XSRF-TOKEN=${CSRF}`,
        'content-type': 'application/x-www-form-urlencoded',
      },
    });
    if (response.status >= 500) faults.push(`${response.status} for ${path} ${body ?? ''}`);
    return response.text();
  }

  for (const [pattern, visits] of Object.entries(visitsOf(site))) {
    const [{ id = '', query = {} }] = [visits].flat();
    const pathWith = (value: string) => pattern.replace(/\[\w+\]/, () => encode(value));
    const path = `${pathWith(id)}?${joined(query)}`;
    if (id) for (const odd of await sample(oddText)) await visit(site.admin.token, pathWith(odd));

    for (const token of ['', site.admin.token]) {
      const queries = fc.dictionary(fc.constantFrom(...QUERY_NAMES), values, {
        minKeys: 1,
        maxKeys: 8,
      });
      for (const odd of await sample(queries))
        await visit(token, `${pathWith(id)}?${joined({ ...query, ...odd })}`);
      for (const form of formsIn(await visit(token, path)).slice(0, 4))
        posts.push({ token, path, ...form });
    }
  }

  // Last, since a form may remove what another page shows.
  for (const { token, path, action = path, fields } of posts) {
    const changes = fc.dictionary(fc.constantFrom(...Object.keys(fields)), values, {
      minKeys: 1,
      maxKeys: 1,
    });
    for (const odd of await sample(changes))
      await visit(token, action, joined({ ...fields, ...odd, _csrf: CSRF }));
  }

  expect(posts.length).toBeGreaterThan(20);
  expect([...faults, ...(site.server.output().match(/^.*"level":"error".*/gm) ?? [])]).toEqual([]);
});
