import { LRUCache } from 'lru-cache';
import type { Config } from '../../platform/config.ts';
import { SECOND_MS } from '../../platform/units.ts';
import { runFfmpeg } from './run.ts';

// Asked anew now and then, so that installing it needs no restart.
const answers = new LRUCache<string, boolean>({
  max: 8,
  ttl: 30 * SECOND_MS,
  fetchMethod: (ffmpegPath) =>
    runFfmpeg({ ffmpegPath, args: ['-version'], timeLimitMs: 30 * SECOND_MS, isBrief: true }).then(
      () => true,
      () => false,
    ),
});

export const hasFfmpeg = ({ ffmpegPath }: Config) => answers.forceFetch(ffmpegPath);
