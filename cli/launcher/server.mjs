import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBuild, SERVER_ENTRY } from './build.mjs';
import { isCheckout } from './folders.mjs';
import { LaunchError } from './report.mjs';
import { handOver } from './run.mjs';
import { SERVER_TUNING } from './server-tuning.mjs';

const NOT_BUILT = `This copy of Skywave has no build, because npm did not run its "prepare" script.
Remove it, and install it again with scripts allowed, or from a file made by "npm pack".`;

/**
 * Runs the built `skywave` command in the caller's folder.
 * @param {import('./tools.mjs').Project} project
 * @param {string[]} args
 */
export async function runServer(project, args) {
  if (isCheckout(project.root)) await ensureBuild(project);
  else if (!existsSync(join(project.root, SERVER_ENTRY))) throw new LaunchError(NOT_BUILT);
  // React picks its much slower development build unless told otherwise.
  process.env.NODE_ENV ??= 'production';
  for (const [name, value] of Object.entries(SERVER_TUNING.env)) process.env[name] ??= value;
  await handOver(project.node, [...SERVER_TUNING.flags, join(project.root, SERVER_ENTRY), ...args]);
}
