import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintSources } from './fingerprint.mjs';
import { doOnce } from './lock.mjs';
import { precompress } from './precompress.mjs';
import { removeCheckoutPath } from './relocate.mjs';
import { say } from './report.mjs';
import { runTool } from './tools.mjs';

export const SERVER_ENTRY = 'dist/server/cli/main.js';
const STATIC_FILES = 'dist/site/client';
const STAMP = 'dist/fingerprint.txt';

/** @param {string} root */
function buildIsCurrent(root) {
  return (
    [STAMP, SERVER_ENTRY, STATIC_FILES].every((path) => existsSync(join(root, path))) &&
    readFileSync(join(root, STAMP), 'utf8') === fingerprintSources(root)
  );
}

/** @param {string} root */
export function forgetBuild(root) {
  rmSync(join(root, STAMP), { force: true });
}

/** @param {import('./tools.mjs').Project} project */
async function build(project) {
  const { root } = project;
  // Taken first and written last: neither an edit during the build nor an interruption is missed.
  const fingerprint = fingerprintSources(root);
  forgetBuild(root);
  rmSync(join(root, 'dist'), { recursive: true, force: true });

  say('Building the site...');
  await runTool(project, 'astro', ['build'], {
    // Any other inherited value would bundle React's development build.
    env: { NODE_ENV: 'production' },
    quiet: true,
    failure: 'Building the site failed.',
  });
  removeCheckoutPath(join(root, 'dist/site/server'), root);
  await precompress(join(root, STATIC_FILES));

  say('Building the server...');
  await runTool(project, 'tsc', ['--project', 'tsconfig.build.json'], {
    quiet: true,
    failure: 'Building the server failed.',
  });
  writeFileSync(join(root, STAMP), fingerprint);
}

/** @param {import('./tools.mjs').Project} project */
export function ensureBuild(project) {
  return doOnce(
    join(project.root, '.cache/build.lock'),
    () => buildIsCurrent(project.root),
    () => build(project),
  );
}
