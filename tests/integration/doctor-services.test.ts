import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runDoctor } from '../support/doctor.ts';
import { freePort } from '../support/free-port.ts';
import { startCluster } from '../support/postgres-cluster.ts';
import { startSeaweed, type Seaweed } from '../support/seaweed.ts';

let cluster: Awaited<ReturnType<typeof startCluster>>;
let store: Seaweed;

beforeAll(async () => {
  cluster = await startCluster();
  store = await startSeaweed();
}, 90_000);

afterAll(() => Promise.all([cluster?.stop(), store?.stop()]));

const databaseWith = (parts: object) => Object.assign(new URL(cluster.url), parts).href;

async function faultsWith(settings: Record<string, string>) {
  const { faults, output } = await runDoctor({
    DATABASE_URL: cluster.url,
    ...store.settings,
    ...settings,
  });
  expect(output).not.toMatch(/hunter2/);
  return faults.map((fault) => fault.split(/(?<=\.) /).at(-1));
}

test('a sound database and bucket pass', async () => {
  const { code, oks } = await runDoctor({ DATABASE_URL: cluster.url, ...store.settings });
  expect(code).toBe(0);
  expect(oks).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^PostgreSQL [\d.]+ answers at DATABASE_URL.$/),
      'It is empty, and the first start will make its tables.',
      `A test file was written to ${store.origin}/skywave/, read whole and in part, and removed.`,
    ]),
  );
});

test('wrong secrets are named, and not shown', async () => {
  const DATABASE_URL = databaseWith({ password: 'hunter2' });
  expect(await faultsWith({ DATABASE_URL, S3_SECRET_KEY: 'hunter2' })).toEqual([
    'Check the user and password in DATABASE_URL.',
    'Fix: Check S3_SECRET_KEY and S3_REGION.',
  ]);
});

test('a missing database and an unknown key are named', async () => {
  const DATABASE_URL = databaseWith({ pathname: '/radio' });
  expect(await faultsWith({ DATABASE_URL, S3_ACCESS_KEY: 'hunter2' })).toEqual([
    'Make it with createdb, or correct its name in DATABASE_URL.',
    'Fix: Check S3_ACCESS_KEY.',
  ]);
});

test('a database that is not fit for use and a store that is away are named', async () => {
  const client = new pg.Client(cluster.url);
  await client.connect();
  await client.query("create user guest password 'hunter2'");
  await client.query("create database latin encoding 'LATIN1' template template0");
  await client.end();

  const DATABASE_URL = databaseWith({ username: 'guest', password: 'hunter2', pathname: '/latin' });
  const S3_URL = `http://127.0.0.1:${await freePort()}/skywave`;
  expect(await faultsWith({ DATABASE_URL, S3_URL })).toEqual([
    'Fix: Make one with "createdb --encoding=UTF8 --template=template0".',
    'Fix: Make the user in DATABASE_URL the owner of the database.',
    'Fix: Check that the store is running, and S3_URL.',
  ]);
});
