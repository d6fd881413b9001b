import { expect, test } from 'vitest';
import { DAY_MS } from '../platform/units.ts';
import { bodyOf, createProgram, openSite, passTime, upload } from '../../tests/support/api.ts';

async function openTeam() {
  const site = await openSite();
  const [owner, grace, linus] = await Promise.all(
    ['owner', 'grace', 'linus'].map((handle) => site.member(handle)),
  );
  const program = await createProgram(owner, { kind: 'radio' });
  const path = `/api/programs/${program.id}`;
  const invite = async (fields = {}) => bodyOf(await owner.post(`${path}/invitations`, fields));
  const accept = (member, { token }) => member.post(`/api/invitations/${token}/accept`);
  const team = async () =>
    bodyOf(await owner.get(`${path}/team`)).data.map(({ user_id, role }) => `${role} ${user_id}`);
  return { site, owner, grace, linus, program, path, invite, accept, team };
}

const statusesOf = (answers) => answers.map(({ status }) => status);

test('an invitation admits one person, until it is revoked or a week is over', async () => {
  const { site, owner, grace, linus, path, invite, accept, team } = await openTeam();
  const offerOf = ({ token }) => site.guest.get(`/api/invitations/${token}`);
  const [link, revoked, late] = [await invite(), await invite(), await invite({ note: ' Kay\n' })];

  expect(link.url).toBe(`https://radio.example.org/invitations/${link.token}`);
  const stored = await site.db.selectFrom('invitations').selectAll().execute();
  expect(JSON.stringify(stored) + (await owner.get(`${path}/invitations`)).text).not.toContain(
    link.token,
  );
  expect((await offerOf(link)).body).toMatchObject({
    program: { title: 'Night Shift' },
    inviter: { name: 'Owner' },
    on_team: false,
  });

  const unverified = await site.member('newcomer', { verified: false });
  const refused = await Promise.all(
    [site.guest, unverified, owner].map((who) => accept(who, link)),
  );
  expect(statusesOf(refused)).toEqual([401, 403, 409]);
  const race = await Promise.all([accept(grace, link), accept(linus, link)]);
  expect(statusesOf(race).sort()).toEqual([200, 404]);
  expect(await team()).toHaveLength(2);

  const elsewhere = `/api/programs/${(await createProgram(grace)).id}`;
  expect((await grace.delete(`${elsewhere}/invitations/${revoked.id}`)).status).toBe(404);
  expect((await owner.delete(`${path}/invitations/${revoked.id}`)).status).toBe(204);
  expect((await owner.get(`${path}/invitations`)).body.data).toMatchObject([{ note: 'Kay' }]);
  const offers = await Promise.all([link, revoked, { token: 'wrong' }, late].map(offerOf));
  expect(statusesOf(offers)).toEqual([404, 404, 404, 200]);

  await site.db.updateTable('programs').set({ status: 'suspended' }).execute();
  expect(statusesOf([await offerOf(late), await owner.post(`${path}/invitations`, {})])).toEqual([
    404, 409,
  ]);
  await site.db.updateTable('programs').set({ status: 'pending' }).execute();
  passTime(7 * DAY_MS - 60_000);
  expect((await offerOf(late)).status).toBe(200);
  passTime(60_000);
  expect(statusesOf([await offerOf(late), await accept(linus, late)])).toEqual([404, 404]);
  expect((await owner.get(`${path}/invitations`)).body.data).toEqual([]);

  for (let count = 0; count < 50; count += 1) await invite();
  expect((await owner.post(`${path}/invitations`, {})).body.detail).toBe(
    'A program can have 50 open invitations. Revoke one first.',
  );
});

test('a host publishes for that program only, until they are removed or leave', async () => {
  const { site, owner, grace, linus, program, path, invite, accept, team } = await openTeam();
  const other = await createProgram(owner, { kind: 'radio' });
  const publish = async (program_id) =>
    grace.post('/api/episodes', {
      program_id,
      title: 'Pilot',
      upload_id: (await upload(grace)).id,
    });
  expect((await grace.get(`${path}/team`)).status).toBe(403);

  const joined = await accept(grace, await invite());
  await accept(linus, await invite());
  const open = await invite();
  expect(joined.body.permissions).toEqual({ edit: false, publish: true });
  expect(await team()).toEqual(['owner owner', 'host grace', 'host linus']);
  expect(statusesOf([await publish(program.id), await grace.get(`${path}/team`)])).toEqual([
    201, 200,
  ]);
  expect(
    statusesOf([
      await publish(other.id),
      await grace.post('/api/programs/update', { id: program.id, title: 'Mine' }),
      await grace.post('/api/programs/delete', { id: program.id }),
      await grace.post(`${path}/schedule`, { time_zone: 'UTC', slots: [] }),
      await grace.post(`${path}/invitations`, {}),
      await grace.get(`${path}/invitations`),
      await grace.delete(`${path}/invitations/${open.id}`),
      await grace.delete(`${path}/team/linus`),
      await grace.delete(`${path}/team/owner`),
    ]),
  ).toEqual([403, 403, 403, 403, 403, 403, 403, 403, 403]);

  await site.db
    .insertInto('stream_keys')
    .values([
      { program_id: program.id, user_id: grace.id, key_hash: 'grace', created_at: 0 },
      { program_id: program.id, user_id: linus.id, key_hash: 'linus', created_at: 0 },
      { program_id: program.id, user_id: owner.id, key_hash: 'owner', created_at: 0 },
      { program_id: other.id, user_id: grace.id, key_hash: 'elsewhere', created_at: 0 },
    ])
    .execute();
  expect(
    statusesOf([
      await owner.delete(`${path}/team/${grace.id}`),
      await linus.delete(`${path}/team/linus`),
      await owner.delete(`${path}/team/grace`),
      await owner.delete(`${path}/team/owner`),
      await publish(program.id),
    ]),
  ).toEqual([204, 204, 404, 409, 403]);

  expect(await team()).toEqual(['owner owner']);
  const keys = await site.db.selectFrom('stream_keys').select('key_hash').execute();
  expect(keys.map(({ key_hash }) => key_hash).sort()).toEqual(['elsewhere', 'owner']);
  expect((await site.guest.get(path)).body.episode_count).toBe(1);
});

test('the owner hands over to a host, whose address the feed does not give away', async () => {
  const { site, owner, grace, linus, program, path, invite, accept, team } = await openTeam();
  const handOver = async (who, user_id) => (await who.post(`${path}/owner`, { user_id })).status;
  const feed = async () => (await site.guest.get(`/programs/${program.id}/feed.xml`)).text;
  bodyOf(await accept(grace, await invite()));
  bodyOf(await owner.post(`${path}/feed-settings`, { publishes_email: true }));
  expect(await feed()).toContain('owner@example.org');
  const open = await invite();

  expect(await handOver(grace, 'grace')).toBe(403);
  expect([await handOver(owner, 'linus'), await handOver(owner, 'owner')]).toEqual([422, 409]);
  expect(await handOver(owner, 'Grace')).toBe(204);
  expect(await team()).toEqual(['owner grace', 'host owner']);
  expect(await feed()).not.toContain('@example.org');
  expect([await handOver(owner, 'owner'), (await accept(linus, open)).status]).toEqual([403, 404]);

  const admin = await site.admin();
  bodyOf(await admin.post('/api/admin/users/owner', { suspended: true }));
  expect(await handOver(grace, 'owner')).toBe(409);
});
