// Tries every call as each kind of visitor. The rows are in tests/support/permissions.
import { expect, test } from 'vitest';
import { openSite } from '../tests/support/api.ts';
import { TABLE } from '../tests/support/permissions/index.ts';
import { attempt, leaksIn, ROLES } from '../tests/support/permissions/row.ts';
import { openStage } from '../tests/support/permissions/stage.ts';

test('the table has every call of the OpenAPI document, and no other', async () => {
  const site = await openSite();
  const { paths } = (await site.guest.get('/api/openapi.json')).body;
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const tried = new Set(Object.values(TABLE).flatMap((rows) => rows.map(({ call }) => call)));

  expect([...tried].sort()).toEqual(documented.sort());
});

test.for(Object.keys(TABLE))('who may do what: %s', { timeout: 120_000 }, async (feature) => {
  const stage = await openStage();

  for (const row of TABLE[feature]) {
    for (const [index, role] of ROLES.entries()) {
      const { answer, ownAddresses } = await attempt(stage, row, role);
      const label = `${row.title}, as ${role}`;
      expect.soft(answer.status, `${label} (${answer.body?.detail})`).toBe(row.statuses[index]);
      if (role === 'guest' || role === 'stranger') {
        expect.soft(leaksIn(answer, ownAddresses), label).toEqual([]);
      }
    }
  }
});
