// Runs on each database. A list is any call of the OpenAPI document that takes a `limit`.
import { DefaultQueryExecutor } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bodyOf } from '../support/api.ts';
import { openCrowdedSite } from '../support/crowded-site.ts';

const [FEW, MANY] = [2, 12];

/** For the lists that need more than their path to be full. */
const addressesOn = ({ me, program, episode }) => ({
  '/api/comments/{id}': `/api/comments/${episode.id}?`,
  '/api/episodes/{id}/latest': `/api/episodes/${episode.id}/latest?`,
  '/api/episodes/{id}/latest/net': `/api/episodes/${episode.id}/latest/net?`,
  '/api/episodes/{id}/likes': `/api/episodes/${episode.id}/likes?`,
  '/api/programs/{id}/followers': `/api/programs/${program.id}/followers?`,
  '/api/search': '/api/search?q=tide&type=episode&',
  '/api/user/episodes': `/api/user/episodes?user_id=${me.id}&`,
});

test('no list makes more queries for a longer page', { timeout: 120_000 }, async () => {
  const crowded = await openCrowdedSite(MANY + 1);
  const { me } = crowded;
  const { paths } = bodyOf(await me.get('/api/openapi.json'));
  const lists = Object.keys(paths).filter((path) =>
    paths[path].get?.parameters?.some(({ name }) => name === 'limit'),
  );
  const queries = vi.spyOn(DefaultQueryExecutor.prototype, 'executeQuery');
  onTestFinished(() => queries.mockRestore());

  async function read(address: string, limit: number) {
    queries.mockClear();
    const { body } = await me.get(`${address}limit=${limit}`);
    return { rows: body.data?.length, queries: queries.mock.calls.length };
  }

  expect(lists).toContain('/api/episodes');
  for (const path of lists) {
    const address = addressesOn(crowded)[path] ?? `${path}?`;
    // The first call may do what is done only once.
    await read(address, FEW);
    const [few, many] = [await read(address, FEW), await read(address, MANY)];
    expect.soft([few.rows, many.rows], `${path} must be filled`).toEqual([FEW, MANY]);
    expect.soft(few.queries, path).toBeGreaterThan(0);
    expect.soft(many.queries, path).toBe(few.queries);
  }
});
