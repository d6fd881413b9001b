import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../../../tests/support/api-server.ts';
import { openSite, passTime, setClock } from '../../../tests/support/api.ts';
import { parseConfig } from '../config.ts';
import { Outage } from '../outage.ts';
import { openStorage } from '../storage/index.ts';
import { HOUR_MS, SECOND_MS } from '../units.ts';
import { enqueue, recurringJob } from './job.ts';
import { leaseNext } from './queue.ts';
import { createWorker } from './worker.ts';

async function openQueue() {
  setClock('2030-01-01T00:00:00Z');
  const { platform, db } = await openSite();
  const job = { kind: 'test', run: vi.fn(async () => undefined), giveUp: vi.fn() };
  async function newWorker(jobs = [job]) {
    const worker = await createWorker(platform, jobs);
    onTestFinished(() => worker.stop());
    return worker;
  }
  const rows = () => db.selectFrom('jobs').selectAll().where('kind', '=', 'test').execute();
  return { db, job, rows, newWorker, worker: await newWorker() };
}

const untilStopped = async (_platform, _payload, signal) => {
  if (!signal.aborted) await once(signal, 'abort');
  signal.throwIfAborted();
};

test('a job runs when it is due, with its payload, and is then gone', async () => {
  const { db, job, worker, rows } = await openQueue();
  await enqueue(db, job, { id: 7 }, Date.now() + HOUR_MS);
  await worker.drain();
  expect(job.run).not.toHaveBeenCalled();

  passTime(HOUR_MS);
  await worker.drain();
  expect(job.run.mock.calls.map(([, payload]) => payload)).toEqual([{ id: 7 }]);
  expect(await rows()).toEqual([]);
});

test('a job is dropped with the transaction that caused it', async () => {
  const { db, job, rows } = await openQueue();
  const failing = db.transaction().execute(async (trx) => {
    await enqueue(trx, job, null);
    throw new Error('Refused');
  });
  await expect(failing).rejects.toThrow('Refused');
  expect(await rows()).toEqual([]);
});

test('a failing job is retried at growing intervals, then given up', async () => {
  const { db, job, worker, rows } = await openQueue();
  job.run.mockRejectedValue(new Error('No luck'));
  await enqueue(db, job, null);
  await worker.drain();

  for (const [retries, seconds] of [5, 30, 300, 1800, 7200].entries()) {
    passTime(seconds * SECOND_MS - 1);
    await worker.drain();
    expect(job.run).toHaveBeenCalledTimes(retries + 1);
    expect(job.giveUp).not.toHaveBeenCalled();
    passTime(1);
    await worker.drain();
  }
  passTime(1000 * HOUR_MS);
  await worker.drain();

  expect(job.run).toHaveBeenCalledTimes(6);
  expect(job.giveUp).toHaveBeenCalledOnce();
  expect(await rows()).toMatchObject([{ error: 'Error: No luck' }]);
});

test('an outage of hours uses up no attempt, and the job is tried each minute', async () => {
  const { db, job, worker, rows } = await openQueue();
  job.run.mockRejectedValue(new Outage('It is away.', new Error('Refused')));
  await enqueue(db, job, null);
  for (let hour = 0; hour < 8; hour += 1) {
    passTime(HOUR_MS);
    await worker.drain();
  }
  expect(await rows()).toMatchObject([
    { attempts: 0, failed_at: null, run_at: Date.now() + 60_000 },
  ]);

  job.run.mockResolvedValue(undefined);
  passTime(60 * SECOND_MS);
  await worker.drain();
  expect(await rows()).toEqual([]);
});

test.each([
  [403, 'AccessDenied', { attempts: 6, failed_at: expect.any(Number) }],
  [400, 'RequestTimeout', { attempts: 0, failed_at: null }],
])('a job that a bucket answers with %i %s is left as %o', async (status, code, outcome) => {
  const { db, job, worker, rows } = await openQueue();
  const origin = await serveOnLoopback((_request, response) =>
    response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`),
  );
  const settings = { S3_URL: `${origin}/radio`, S3_ACCESS_KEY: 'key', S3_SECRET_KEY: 'secret' };
  const storage = await openStorage(parseConfig(settings));
  job.run.mockRejectedValue(await storage.read('audio').catch((error) => error));
  await enqueue(db, job, null);
  for (let day = 0; day < 8; day += 1) {
    passTime(24 * HOUR_MS);
    await worker.drain();
  }
  expect(await rows()).toMatchObject([
    { ...outcome, error: expect.stringContaining('media store') },
  ]);
});

test('a failure is recorded even when its message quotes binary data', async () => {
  const { db, job, worker, rows } = await openQueue();
  job.run.mockRejectedValue(new Error('Bad chunk "da\0ta"'));
  await enqueue(db, job, null);
  await worker.drain();
  expect(await rows()).toMatchObject([{ error: 'Error: Bad chunk "data"' }]);
});

test('the job of a worker that died is taken over when its lease ends', async () => {
  const { db, job, worker } = await openQueue();
  await enqueue(db, job, null);
  await leaseNext(db, ['test']);

  passTime(14 * SECOND_MS);
  await worker.drain();
  expect(job.run).not.toHaveBeenCalled();
  passTime(SECOND_MS);
  await worker.drain();
  expect(job.run).toHaveBeenCalledOnce();
});

test('a job that takes the process down every time is given up too', async () => {
  const { db, job, worker, rows } = await openQueue();
  await enqueue(db, job, null);
  for (let crashes = 0; crashes < 6; crashes += 1) {
    await leaseNext(db, ['test']);
    passTime(30 * SECOND_MS);
  }
  await worker.drain();

  expect(job.run).not.toHaveBeenCalled();
  expect(job.giveUp).toHaveBeenCalledOnce();
  expect(await rows()).toMatchObject([{ failed_at: Date.now() }]);
});

test('a worker that lost its lease leaves the job to the one that took it', async () => {
  const { db, job, worker, rows } = await openQueue();
  job.run.mockImplementation(async () => {
    passTime(30 * SECOND_MS);
    await leaseNext(db, ['test']);
    throw new Error('Too late');
  });
  await enqueue(db, job, null);
  await worker.drain();
  expect(await rows()).toMatchObject([{ attempts: 2, error: null }]);
});

test('stopping hands a running job back at once, at no cost to its attempts', async () => {
  const { db, job, worker, newWorker, rows } = await openQueue();
  job.run.mockImplementationOnce(untilStopped);
  await enqueue(db, job, null);
  worker.start();
  await vi.waitUntil(() => job.run.mock.calls.length, 20_000);
  await worker.stop();
  expect(await rows()).toMatchObject([{ attempts: 0, error: null }]);

  await (await newWorker()).drain();
  expect(job.run).toHaveBeenCalledTimes(2);
});

test('a long job does not hold up jobs of another kind', async () => {
  const { db, job, newWorker, rows } = await openQueue();
  const long = { kind: 'long', run: untilStopped };
  await enqueue(db, long, null, Date.now() - 1);
  await enqueue(db, job, null);
  (await newWorker([long, job])).start();
  await expect.poll(rows, { timeout: 20_000 }).toEqual([]);
});

test('two workers run each job once', async () => {
  const { db, job, worker, newWorker } = await openQueue();
  const payloads = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  for (const payload of payloads) await enqueue(db, job, payload);
  const other = await newWorker();
  await Promise.all([worker.drain(), other.drain()]);
  expect(job.run.mock.calls.map(([, payload]) => payload).sort()).toEqual(payloads);
});

test('a recurring job runs once an interval, however many workers there are', async () => {
  const { job, newWorker } = await openQueue();
  const hourly = [recurringJob('test', HOUR_MS, job.run)];
  const workers = [await newWorker(hourly), await newWorker(hourly)];

  const runs = [];
  for (const ms of [0, HOUR_MS - 1, 1]) {
    passTime(ms);
    await Promise.all(workers.map((worker) => worker.drain()));
    runs.push(job.run.mock.calls.length);
  }
  expect(runs).toEqual([1, 1, 2]);
});

test('a recurring job is never given up', async () => {
  const { job, newWorker } = await openQueue();
  job.run.mockRejectedValue(new Error('No luck'));
  const worker = await newWorker([recurringJob('test', HOUR_MS, job.run)]);
  for (let round = 0; round < 9; round += 1) {
    await worker.drain();
    passTime(2 * HOUR_MS);
  }
  expect(job.run).toHaveBeenCalledTimes(9);
});
