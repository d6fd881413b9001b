import { ensureBrowser } from './browser.mjs';
import { ensureBuild, forgetBuild } from './build.mjs';
import { say } from './report.mjs';
import { handOver } from './run.mjs';
import { runServer } from './server.mjs';
import { runTool } from './tools.mjs';

/** @typedef {import('./tools.mjs').Project} Project */

// Tests may fetch from their own servers only.
const TESTING = { env: { FETCH_HOSTS: '127.0.0.1' } };

/** @param {Project} project */
async function ensureBuildAndBrowser(project) {
  await ensureBuild(project);
  await ensureBrowser(project);
}

/**
 * @param {Project} project
 * @param {{ vitest: string[], playwright: string }} parts The runners' projects.
 * @param {string[]} args
 */
async function runTests(project, { vitest, playwright }, args) {
  await ensureBuildAndBrowser(project);
  // A filter usually matches the files of only one of the two runners.
  const vitestArgs = args.length > 0 ? ['--passWithNoTests', ...args] : [];
  const browserArgs = args.length > 0 ? ['--pass-with-no-tests', ...args] : [];
  const chosen = vitest.map((name) => `--project=${name}`);
  await runTool(project, 'vitest', ['run', ...chosen, ...vitestArgs], TESTING);
  await runTool(
    project,
    'playwright',
    ['test', `--project=${playwright}`, ...browserArgs],
    TESTING,
  );
}

/** @type {Record<string, (project: Project, args: string[]) => Promise<void>>} */
export const TASKS = {
  start: (project, args) => runServer(project, ['serve', ...args]),

  demo: (project, args) => runServer(project, ['demo', ...args]),

  dev(project, args) {
    const watch = ['--watch-path=api', '--watch-path=cli', '--watch-preserve-output'];
    return handOver(project.node, [...watch, 'cli/dev.ts', ...args]);
  },

  async build(project, args) {
    if (args.includes('--force')) forgetBuild(project.root);
    await ensureBuild(project);
    say('The build in dist is up to date.');
  },

  test: (project, args) => runTests(project, { vitest: ['unit'], playwright: 'quick' }, args),

  'test:unit': (project, args) =>
    runTool(project, 'vitest', ['run', '--project=unit', ...args], TESTING),

  async 'test:browser'(project, args) {
    await ensureBuildAndBrowser(project);
    await runTool(project, 'playwright', ['test', ...args], TESTING);
  },

  'test:integration': (project, args) =>
    runTests(project, { vitest: ['integration', 'postgres'], playwright: 'slow' }, args),

  async bench(project, args) {
    await ensureBuildAndBrowser(project);
    await handOver(project.node, ['bench/run.ts', ...args]);
  },

  'keep-format': (project) => handOver(project.node, ['tests/formats/keep.ts']),

  async lint(project, args) {
    say('Checking the code...');
    // The type-aware rules need the types that Astro generates.
    await runTool(project, 'astro', ['sync'], { quiet: true });
    await runTool(project, 'eslint', ['--max-warnings=0', ...args]);
    say('Checking the format...');
    await runTool(project, 'prettier', ['--check', '--log-level=warn', '.'], {
      failure: 'Run "npm run format" to fix the format.',
    });
    say('Checking the import rules...');
    await runTool(project, 'depcruise', ['--output-type=err-long', 'api', 'cli', 'src']);
    say('Looking for unused code...');
    await runTool(project, 'knip', ['--no-progress']);
  },

  async typecheck(project, args) {
    await runTool(project, 'astro', ['check', ...args]);
    // Astro's checker passes over JavaScript files, such as the launcher's.
    await runTool(project, 'tsc', ['--project', 'tsconfig.json']);
    // The service worker has other globals than a page.
    await runTool(project, 'tsc', ['--project', 'src/worker']);
  },

  format(project, args) {
    const paths = args.length > 0 ? args : ['.'];
    return runTool(project, 'prettier', ['--write', '--log-level=warn', ...paths]);
  },
};
