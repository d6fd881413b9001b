import { openMarkedUpSite, type MarkedUpSite } from '../support/markup/site.ts';
import { fieldsIn } from '../support/markup/typed.ts';
import { expect, test as base } from './fixtures.ts';

// A site of its own, because only setting one up can name it.
export const test = base.extend<object, { marked: MarkedUpSite }>({
  marked: [
    async ({ browser }, use) => {
      const marked = await openMarkedUpSite();
      await use(marked);
      await Promise.all(browser.contexts().map((context) => context.close()));
      await marked.close();
    },
    { scope: 'worker', timeout: 90_000 },
  ],
  baseURL: ({ marked }, use) => use(marked.server.origin),
});

export function expectFields(text: string, fields = '', where: string) {
  const found = fieldsIn(text);
  const missing = fields.split(' ').filter((field) => field && !found.includes(field));
  expect.soft(missing, `missing from ${where}, which has ${found.join(' ')}`).toEqual([]);
}
