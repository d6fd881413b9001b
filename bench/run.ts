// Prints figures and judges nothing: machines differ too much. docs/performance.md has the options.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { fanOut } from './fan-out.ts';
import { firstSound } from './first-sound.ts';
import { growth } from './growth.ts';
import { heavyStart } from './heavy-start.ts';
import { importFeeds } from './import.ts';
import { lighthouse } from './lighthouse/index.ts';
import { listeners } from './listeners.ts';
import { liveSound } from './live-sound.ts';
import { memory } from './memory.ts';
import { mixed } from './mixed/index.ts';
import { pages } from './pages.ts';
import { serving } from './serving/index.ts';
import { stopPostgres } from './site/index.ts';

/** These run once for each database. */
const ON_EACH_DATABASE = {
  serving,
  growth,
  memory,
  mixed,
};
const BENCHMARKS = {
  pages,
  lighthouse,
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
    minutes: { type: 'string', default: '10' },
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
      await BENCHMARKS[name]({ engine, size: values.size, only, minutes: Number(values.minutes) });
    }
  }
} finally {
  await stopPostgres();
}
