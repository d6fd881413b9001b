import { expect, test } from 'vitest';
import { fingerprintSources } from './fingerprint.mjs';
import { scratchFolder } from '../../tests/support/launcher-folder.ts';

const SOURCES = { 'api/feeds/rss.ts': 'one', 'package-lock.json': '{}' };
const fingerprint = (files: Record<string, string>) => fingerprintSources(scratchFolder(files));

test.each(['api/feeds/rss.ts', 'src/pages/new.astro', 'public/icon.svg', 'package-lock.json'])(
  'writing %s calls for a build',
  (path) => expect(fingerprint({ ...SOURCES, [path]: 'two' })).not.toBe(fingerprint(SOURCES)),
);

test.each(['api/feeds/rss.test.ts', 'tests/story.spec.ts', 'README.md', 'data/skywave.db'])(
  'writing %s does not',
  (path) => expect(fingerprint({ ...SOURCES, [path]: 'two' })).toBe(fingerprint(SOURCES)),
);

test('renaming a file calls for a build', () => {
  expect(fingerprint({ 'src/a.ts': 'one' })).not.toBe(fingerprint({ 'src/b.ts': 'one' }));
});
