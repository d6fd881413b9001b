import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../tests/support/temporary-folder.ts';
import { archiveBuild } from './earlier-builds.ts';

test('the five builds before this one are kept, newest first, however long ago they started', async () => {
  const root = temporaryFolder('builds');
  onTestFinished(() => rmSync(root, { recursive: true }));
  const archive = join(root, 'archive');
  async function deploy(version: number) {
    const build = join(root, `v${version}`);
    mkdirSync(build, { recursive: true });
    for (const ending of ['js', 'js.br']) writeFileSync(join(build, `v${version}.${ending}`), '');
    // Two processes start together.
    const [earlier] = await Promise.all([
      archiveBuild(build, archive),
      archiveBuild(build, archive),
    ]);
    const own = readdirSync(archive).find((name) => !earlier.includes(join(archive, name)));
    utimesSync(join(archive, own), version, version);
    return earlier.flatMap((folder) => readdirSync(folder));
  }

  expect(await deploy(1)).toEqual([]);
  for (const version of [2, 3, 4, 5]) await deploy(version);
  expect(await deploy(6)).toEqual(['v5.js', 'v4.js', 'v3.js', 'v2.js', 'v1.js']);
  expect(await deploy(7)).toEqual(['v6.js', 'v5.js', 'v4.js', 'v3.js', 'v2.js']);
  expect(readdirSync(archive)).toHaveLength(6);
});

test("a copy that a crash left is removed, and an operator's own folders are left alone", async () => {
  const root = temporaryFolder('builds');
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [build, archive] = [join(root, 'build'), join(root, 'archive')];
  const [crashed, running] = ['a', 'b'].map((digit) => `${digit.repeat(16)}.${randomUUID()}`);
  mkdirSync(build);
  for (const name of [crashed, running, 'mine'])
    mkdirSync(join(archive, name), { recursive: true });
  for (const name of [crashed, 'mine']) utimesSync(join(archive, name), 1, 1);

  expect(await archiveBuild(build, archive)).toEqual([]);
  expect(readdirSync(archive).sort()).toEqual([running, 'e3b0c44298fc1c14', 'mine']);
});
