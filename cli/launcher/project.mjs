import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ensureDependencies } from './dependencies.mjs';
import { cacheFolder, isCheckout } from './folders.mjs';
import { findNode, putOnPath } from './node.mjs';

export const ROOT = dirname(fileURLToPath(new URL('../../package.json', import.meta.url)));

/**
 * The set-up that every command shares: the right Node and, in a checkout, the dependencies.
 * @returns {Promise<import('./tools.mjs').Project>}
 */
export async function openProject() {
  const project = { root: ROOT, node: await findNode(cacheFolder(ROOT)) };
  putOnPath(project.node);
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  if (isCheckout(ROOT)) await ensureDependencies(project);
  return project;
}
