// Usage: npm run bench [-- name…]. Prints figures and judges nothing: machines differ too much.
import { cpus } from 'node:os';
import { fanOut } from './fan-out.ts';
import { firstSound } from './first-sound.ts';
import { heavyStart } from './heavy-start.ts';
import { importFeeds } from './import.ts';
import { listeners } from './listeners.ts';
import { liveSound } from './live-sound.ts';

const BENCHMARKS: Record<string, () => Promise<void>> = {
  'first-sound': firstSound,
  'heavy-start': heavyStart,
  'live-sound': liveSound,
  import: importFeeds,
  listeners,
  'fan-out': fanOut,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of names) {
  const run = BENCHMARKS[name];
  if (!run)
    throw new Error(`There is no benchmark "${name}". Try ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`\n${name}`);
  await run();
}
