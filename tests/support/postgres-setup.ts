import type { TestProject } from 'vitest/node';
import { startCluster } from './postgres-cluster.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** A PostgreSQL account that may create databases; undefined when tests run on SQLite. */
    databaseUrl?: string;
  }
}

export default async function setup(project: TestProject) {
  const given = process.env.TEST_DATABASE_URL;
  const cluster = given ? { url: given, stop: undefined } : await startCluster();
  project.provide('databaseUrl', cluster.url);
  return cluster.stop;
}
