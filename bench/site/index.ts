// Generating takes minutes, so each site is kept in .cache/bench for the rest of its day.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { migrate } from '../../api/platform/database/migrate.ts';
import { ROOT } from '../../cli/launcher/project.mjs';
import { createPostgresDatabase } from '../../tests/support/database.ts';
import { startCluster } from '../../tests/support/postgres-cluster.ts';
import { startServer } from '../../tests/support/server.ts';
import { cpuMeter } from '../process.ts';
import type { Founders } from './founders.ts';
import { databaseOf, generateSite } from './generate.ts';

const SCALES = { usual: 1, tenfold: 10 };
const KEPT = process.env.BENCH_DIR ?? join(ROOT, '.cache/bench');

export type Size = keyof typeof SCALES;
export type Engine = 'sqlite' | 'postgres';

interface Kept {
  day: string;
  founders: Founders;
  /** The PostgreSQL database that runs are copied from. */
  template?: string;
}

let cluster: Awaited<ReturnType<typeof startCluster>> | undefined;
const postgresUrl = async () =>
  process.env.TEST_DATABASE_URL ?? (cluster ??= await startCluster()).url;
export const stopPostgres = () => cluster?.stop();

async function keepSite(engine: Engine, size: Size) {
  const dataDir = join(KEPT, `${engine}-${size}`);
  const note = `${dataDir}.json`;
  const server = engine === 'postgres' ? await postgresUrl() : undefined;
  // A cluster of our own lasts for one run, and has a new port each time.
  const day = `${new Date().toDateString()} ${server ? new URL(server).host : ''}`;
  const kept = existsSync(note) ? (JSON.parse(readFileSync(note, 'utf8')) as Kept) : undefined;
  if (kept?.day === day) return { dataDir, ...kept };

  console.log(`  Generating the ${size} site on ${engine}...`);
  for (const path of [note, dataDir]) rmSync(path, { recursive: true, force: true });
  mkdirSync(dataDir, { recursive: true });
  const database = server ? await createPostgresDatabase(server) : undefined;
  const settings = { DATA_DIR: dataDir, ...(database && { DATABASE_URL: database.url }) };
  const made = {
    day,
    founders: await generateSite(settings, SCALES[size]),
    template: database?.name,
  };
  writeFileSync(note, JSON.stringify(made));
  return { dataDir, ...made };
}

/** Serves a copy of the generated site, so that no benchmark changes what the next one finds. */
export async function openSite(engine: Engine, size: Size, more: Record<string, string> = {}) {
  const { dataDir, founders, template } = await keepSite(engine, size);
  const copy = `${dataDir}-${process.pid}`;
  cpSync(dataDir, copy, { recursive: true });
  const database = template
    ? await createPostgresDatabase(await postgresUrl(), template)
    : undefined;
  const settings = { DATA_DIR: copy, ...(database && { DATABASE_URL: database.url }) };
  const db = databaseOf(settings);
  // A site kept from before a migration may take longer over it than a server has to start.
  await migrate(db);
  // Or the server's first commits would wait for the copy to reach the disk.
  execFileSync('sync');
  const server = await startServer({ ...settings, ...more });

  return {
    ...server,
    ...founders,
    db,
    /** Gives a function that tells the CPU time since, of the server and its PostgreSQL sessions. */
    startCpuMeter: () => cpuMeter(server.pid, database?.name),
    async [Symbol.asyncDispose]() {
      await server.stop();
      await db.destroy();
      await database?.drop();
      rmSync(copy, { recursive: true });
    },
  };
}

export type Site = Awaited<ReturnType<typeof openSite>>;
