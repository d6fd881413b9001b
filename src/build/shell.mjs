import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * Narrows the precache to the prerendered pages and the files that they name, directly or through
 * one another. Those are the listener's: nothing of theirs imports the dashboard.
 * @param {string} folder
 * @returns {import('workbox-build').ManifestTransform}
 */
export const onlyTheShell = (folder) => (entries) => {
  const shell = new Set(entries.filter(({ url }) => url.endsWith('.html')));
  for (const { url } of shell) {
    const text = readFileSync(join(folder, url), 'utf8');
    for (const entry of entries) {
      if (!entry.url.endsWith('.html') && text.includes(basename(entry.url))) shell.add(entry);
    }
  }
  return {
    manifest: [...shell].map((entry) => ({ ...entry, url: entry.url.replace('/index.html', '') })),
  };
};
