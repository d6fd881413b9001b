import { parseConfig, readSettings } from '../../api/platform/config.ts';
import { openBackend, type Backend } from '../backend.ts';
import { commandLog, requireDatabase } from '../with-platform.ts';
import { copyOut } from './copy.ts';
import { emptyNow } from './empty.ts';
import { printTrash } from './list.ts';
import { sweepNow } from './sweep.ts';

/** The whole backend, since it is the features that know which files are in use. */
async function withBackend(work: (backend: Backend) => Promise<void>) {
  const config = parseConfig(readSettings());
  requireDatabase(config);
  const log = commandLog('warn');
  const backend = await openBackend(config, log);
  // The commands say in their own words what the jobs would log.
  log.level = 'silent';
  try {
    await work(backend);
  } finally {
    await backend.close();
  }
}

export const runList = (words: string[], limit: number) =>
  withBackend(({ platform }) => printTrash(platform.db, words, limit));

export const runCopy = (key: string, to: string) =>
  withBackend(({ platform }) => copyOut(platform, key, to));

export const runEmpty = (options: { yes?: true }) =>
  withBackend((backend) => emptyNow(backend, options));

export const runSweep = (options: { confirm?: true }) =>
  withBackend((backend) => sweepNow(backend, options));
