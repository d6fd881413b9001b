import { join } from 'node:path';
import { ensureBuild, SERVER_ENTRY } from './build.mjs';
import { isCheckout } from './folders.mjs';
import { handOver } from './run.mjs';

/**
 * Runs the built `skywave` command in the caller's folder.
 * @param {import('./tools.mjs').Project} project
 * @param {string[]} args
 */
export async function runServer(project, args) {
  if (isCheckout(project.root)) await ensureBuild(project);
  // React picks its much slower development build unless told otherwise.
  process.env.NODE_ENV ??= 'production';
  await handOver(project.node, [join(project.root, SERVER_ENTRY), ...args]);
}
