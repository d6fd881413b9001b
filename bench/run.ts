// Usage: npm run bench [-- name… --database sqlite|postgres --size usual|tenfold --only PATTERN].
// Prints figures and judges nothing: machines differ too much.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { fanOut } from './fan-out.ts';
import { firstSound } from './first-sound.ts';
import { growth } from './growth.ts';
import { heavyStart } from './heavy-start.ts';
import { importFeeds } from './import.ts';
import { listeners } from './listeners.ts';
import { liveSound } from './live-sound.ts';
import { serving } from './serving/index.ts';
import { stopPostgres } from './site/index.ts';

/** These run once for each database. */
const ON_EACH_DATABASE = {
  serving,
  growth,
};
const BENCHMARKS = {
  'first-sound': firstSound,
  'heavy-start': heavyStart,
  'live-sound': liveSound,
  import: importFeeds,
  listeners,
  'fan-out': fanOut,
  ...ON_EACH_DATABASE,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    database: { type: 'string', multiple: true, default: ['sqlite', 'postgres'] },
    size: { type: 'string', default: 'usual' },
    only: { type: 'string' },
  },
});

function requireKnown(what: string, given: string[], known: string[]) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no ${what} "${unknown}". Try ${known.join(', ')}.`);
}
requireKnown('benchmark', positionals, Object.keys(BENCHMARKS));
requireKnown('database', values.database, ['sqlite', 'postgres']);
requireKnown('size', [values.size], ['usual', 'tenfold']);
if (process.platform !== 'linux') throw new Error('The benchmarks read /proc, so they need Linux.');

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const only = values.only ? new RegExp(values.only) : undefined;
try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
    const isOnEach = name in ON_EACH_DATABASE;
    for (const engine of isOnEach ? values.database : values.database.slice(0, 1)) {
      console.log(`\n${name}${isOnEach ? `, on ${engine}` : ''}`);
      await BENCHMARKS[name]({ engine, size: values.size, only });
    }
  }
} finally {
  await stopPostgres();
}
