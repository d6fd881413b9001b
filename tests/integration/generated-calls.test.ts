// Sends generated input to every call, on each database. To search further than CI does:
//   FUZZ_SEED=2 FUZZ_RUNS=40 npx vitest run generated-calls
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { bodyOf } from '../support/api.ts';
import { prepareCall } from '../support/generated/calls.ts';
import { fieldsOf, variationsOf } from '../support/generated/variations.ts';
import { TABLE } from '../support/permissions/index.ts';
import { ROLES } from '../support/permissions/row.ts';
import { openStage } from '../support/permissions/stage.ts';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const RUNS = Number(process.env.FUZZ_RUNS ?? 4);

const idsOf = (stage) =>
  ['program', 'suspended', 'episode', 'draft', 'post', 'host', 'stranger'].map(
    (name) => stage[name].id,
  );

/** What was accepted must also get through the jobs, and come out of the lists and feeds. */
async function faultsOf({ site, admin }, paths: object) {
  await site.worker.drain();
  const programs = await site.db.selectFrom('programs').select('id').execute();
  const reads = Object.keys(paths).filter((path) => paths[path].get && !path.includes('{'));
  for (const { id } of programs)
    reads.push(`/programs/${id}/feed.xml`, `/programs/${id}/schedule.ics`);
  for (const path of reads)
    await admin.get(path).catch((error) => site.logged.push({ level: 'error', msg: `${error}` }));
  await site.close();
  return site.logged
    .filter(({ level }) => level === 'error')
    .map(({ msg, err }) => `${msg}: ${err?.stack}`);
}

// Input that validation always turned away would prove nothing of the handlers.
const allowed = [];
afterAll(() => {
  expect(allowed.filter(({ status }) => status < 300).length).toBeGreaterThan(allowed.length / 3);
});

// api/permissions.test.ts holds the table to the calls of the OpenAPI document.
test.for(Object.keys(TABLE))(
  'no input fails a call: %s',
  { timeout: RUNS * 30_000 },
  async (feature) => {
    let stage = await openStage({ isConfined: true });
    const { paths, components } = bodyOf(await stage.site.guest.get('/api/openapi.json'));
    const faults = [];
    const answered = [];
    let seed = SEED * 1_000_000;

    /** An earlier input may have changed the stage beyond use, by closing registration, say. */
    async function prepare(row, role) {
      try {
        for (const member of [stage.admin, stage.owner]) bodyOf(await member.get('/api/user'));
        return await prepareCall(stage, row, role);
      } catch {
        faults.push(...(await faultsOf(stage, paths)));
        stage = await openStage({ isConfined: true });
        return prepareCall(stage, row, role);
      }
    }

    for (const row of TABLE[feature]) {
      const [method, path] = row.call.split(' ');
      const operation = paths[path][method.toLowerCase()];
      for (const role of ['guest', 'owner', 'admin'] as const) {
        const mayCall = row.statuses[ROLES.indexOf(role)] < 400;
        const world = { schemas: components.schemas, sorts: [], origin: '', ids: [] };
        const { query, body } = fieldsOf(operation, world);
        const hasFields = Object.keys({ ...query, ...body }).length > 0;
        let call;
        for (let run = mayCall ? RUNS / (hasFields ? 1 : 6) : 1; run > 0; run -= 1) {
          call ??= await prepare(row, role);
          Object.assign(world, { origin: stage.feedHost.origin, ids: idsOf(stage) });
          const variations = variationsOf(call.sent, method, operation, world);
          const [sent] = await fc.sample(variations, {
            seed: (seed += 1),
            numRuns: 1,
            unbiased: true,
          });
          const { status } = await call.send(sent).catch((error) => {
            faults.push(
              `${row.call} as ${role}, given ${JSON.stringify(sent).slice(0, 600)}: ${error}`,
            );
            return { status: 500 };
          });
          answered.push({ call: row.call, mayCall, status });
          if (status < 400 && method !== 'GET') call = undefined;
        }
      }
    }

    expect([...faults, ...(await faultsOf(stage, paths))]).toEqual([]);
    expect(new Set(answered.map(({ call }) => call))).toEqual(
      new Set(TABLE[feature].map(({ call }) => call)),
    );
    allowed.push(...answered.filter(({ mayCall }) => mayCall));
  },
);
