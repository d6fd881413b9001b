import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { removeCheckoutPath } from './relocate.mjs';
import { scratchFolder } from '../../tests/support/launcher-folder.ts';

test("the bundle loses the checkout's path, as a URL and as a file name", () => {
  const root = scratchFolder();
  const bundle = scratchFolder({
    'chunks/page.mjs': `"${pathToFileURL(root)}/dist/", "${root.replaceAll(sep, '/')}/src/a.astro"`,
  });
  removeCheckoutPath(bundle, root);
  expect(readFileSync(join(bundle, 'chunks/page.mjs'), 'utf8')).toBe(
    '"file:///C:/skywave/dist/", "/src/a.astro"',
  );
});
