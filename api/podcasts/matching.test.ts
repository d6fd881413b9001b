import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMatcher } from './matching.ts';

/** "guid url likeness", with "-" for no guid. */
function identity(text) {
  const [guid, enclosureUrl, likeness = text] = text.split(' ');
  return { guid: guid === '-' ? null : guid, enclosureUrl, likeness, text };
}

test.each([
  ['the same guid at a new address', ['g a'], ['g b'], ['g a']],
  ['the same audio under a new guid', ['g a'], ['h a'], ['g a']],
  ['a rerun beside its original', ['g a'], ['h a', 'g b'], [null, 'g a']],
  ['a guid that is used again', ['g a'], ['g b', 'g a'], [null, 'g a']],
  ['a repeated guid at new addresses', ['g a 1', 'g b 2'], ['g d 2', 'g c 1'], ['g b 2', 'g a 1']],
  ['no guid, and a new query', ['- a?1 x'], ['- a?2 x'], ['- a?1 x']],
  ['no guid, and other audio', ['- a'], ['- b'], [null]],
  ['an item that is listed twice', [], ['g a', 'g a'], [null]],
  ['a re-issue beside its original', [], ['g b x', 'g a x'], [null]],
])('%s', (_, known, page, expected) => {
  const matched = createMatcher(known.map(identity))(page.map(identity));

  expect(matched.map(({ known }) => known?.text ?? null)).toEqual(expected);
});

test('a feed that has not changed matches itself, in any order and however it is paged', async () => {
  const anyItem = fc
    .tuple(fc.constantFrom('-', 'g', 'h', 'i'), fc.constantFrom('a', 'b', 'c'))
    .map((parts) => parts.join(' '));
  await fc.assert(
    fc.property(fc.uniqueArray(anyItem), fc.nat(12), (texts, split) => {
      const match = createMatcher(texts.toSorted().map(identity));
      const pages = [texts.slice(0, split), texts.slice(split)];

      const matched = pages.flatMap((page) => match(page.map(identity)));

      expect(matched.map(({ known }) => known?.text)).toEqual(texts);
    }),
    { seed: 4 },
  );
});
