import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dependenciesAreCurrent } from './dependencies.mjs';
import { scratchFolder } from '../../tests/support/launcher-folder.ts';

const hono = { 'node_modules/hono': { version: '5.0.0', integrity: 'sha512-a' } };
const native = (os: string) => ({
  'node_modules/native': { version: '1.0.0', optional: true, os: [os], cpu: [process.arch] },
});

function checkout(wanted: object, installed: object) {
  return scratchFolder({
    'package-lock.json': JSON.stringify({ packages: { '': {}, ...wanted } }),
    'node_modules/.package-lock.json': JSON.stringify({ packages: installed }),
    ...Object.fromEntries(Object.keys(installed).map((path) => [`${path}/package.json`, '{}'])),
  });
}

test.each([
  ['it matches the lockfile', hono, hono],
  ['it has an extra package', hono, { ...hono, 'node_modules/extra': {} }],
  ["it lacks another system's native code", { ...hono, ...native('aix') }, hono],
])('an install is kept when %s', (_, wanted, installed) => {
  expect(dependenciesAreCurrent(checkout(wanted, installed))).toBe(true);
});

test.each([
  ['a package is missing', hono, {}],
  ['a version differs', hono, { 'node_modules/hono': { version: '4.0.0', integrity: 'sha512-a' } }],
  ['content differs', hono, { 'node_modules/hono': { version: '5.0.0', integrity: 'sha512-b' } }],
  ["it lacks this system's native code", { ...hono, ...native(process.platform) }, hono],
  ['a leftover hides a package', hono, { ...hono, 'node_modules/hono/node_modules/old': {} }],
])('an install is repeated when %s', (_, wanted, installed) => {
  expect(dependenciesAreCurrent(checkout(wanted, installed))).toBe(false);
});

test.each(['node_modules', 'node_modules/.package-lock.json', 'node_modules/hono'])(
  'an install is repeated when %s is gone',
  (path) => {
    const root = checkout(hono, hono);
    rmSync(join(root, path), { recursive: true });
    expect(dependenciesAreCurrent(root)).toBe(false);
  },
);
