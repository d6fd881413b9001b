import type { TestProject } from 'vitest/node';
import { createPostgresDatabase, migrateDatabase } from './database.ts';
import { startCluster } from './postgres-cluster.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** A PostgreSQL account that may create databases; undefined when tests run on SQLite. */
    databaseUrl?: string;
    /** The name of a migrated database on that server. */
    databaseTemplate?: string;
  }
}

export default async function setup(project: TestProject) {
  const given = process.env.TEST_DATABASE_URL;
  const cluster = given ? { url: given, stop: undefined } : await startCluster();
  const template = await createPostgresDatabase(cluster.url);
  const tearDown = cluster.stop ?? template.drop;
  await migrateDatabase({ DATABASE_URL: template.url }).catch(async (error: unknown) => {
    await tearDown();
    throw error;
  });
  project.provide('databaseUrl', cluster.url);
  project.provide('databaseTemplate', template.name);
  return tearDown;
}
