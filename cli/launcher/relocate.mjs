import { readFileSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles } from './folders.mjs';

// With a drive letter, because Windows refuses a file URL without one and others do not mind it.
const NEUTRAL_URL = 'file:///C:/skywave/';

/**
 * Takes the checkout's path out of Astro's server bundle. Nothing is read from that path, but it
 * would tell the packer's user name to everyone, and one system's file URL throws on another.
 * @param {string} folder
 * @param {string} root
 */
export function removeCheckoutPath(folder, root) {
  for (const file of listFiles(folder).filter((path) => path.endsWith('.mjs'))) {
    const code = readFileSync(file, 'utf8')
      .replaceAll(`${pathToFileURL(root).href}/`, NEUTRAL_URL)
      .replaceAll(`"${root.replaceAll(sep, '/')}/src/`, '"/src/');
    writeFileSync(file, code);
  }
}
