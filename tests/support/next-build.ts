import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

/** A copy of the build in which every script has another name, as after an upgrade that changed all. */
export function makeNextBuild() {
  // Inside the checkout, so that it finds the installed packages.
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, '.cache/next-build-'));
  const filter = (path: string) => !/\.(br|gz)$/.test(path);
  for (const part of ['dist', 'package.json'])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true, filter });

  const site = join(folder, 'dist/site');
  const hashed = join(site, 'client/_astro');
  const names = readdirSync(hashed).filter((name) => name.endsWith('.js'));
  const renamed = (name: string) => name.replace(/\.js$/, '-next.js');
  for (const name of names) renameSync(join(hashed, name), join(hashed, renamed(name)));

  const anyName = new RegExp(names.map((name) => RegExp.escape(name)).join('|'), 'g');
  for (const path of readdirSync(site, { recursive: true, encoding: 'utf8' })) {
    if (!/\.(m?js|html)$/.test(path)) continue;
    const text = readFileSync(join(site, path), 'utf8').replace(anyName, renamed);
    writeFileSync(join(site, path), text.replace(/(?<="revision":")/g, 'next'));
  }
  return {
    main: join(folder, 'dist/server/cli/main.js'),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true }),
  };
}
