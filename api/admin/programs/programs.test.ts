import { expect, test } from 'vitest';
import { createProgram, openSite, titlesOf } from '../../../tests/support/api.ts';

test('an admin suspends a program, and its owner sees why but cannot undo it', async () => {
  const site = await openSite();
  const [root, ada] = [await site.admin(), await site.member()];
  const { id } = await createProgram(ada);
  const setStatus = (caller, change) => caller.post(`/api/admin/programs/${id}/status`, change);

  await setStatus(root, { status: 'suspended', reason: 'Unlicensed music' });
  expect((await setStatus(ada, { status: 'active' })).status).toBe(403);
  await ada.post('/api/programs/update', { id, status: 'active' });
  expect((await ada.get('/api/user/programs')).body.data).toMatchObject([
    { status: 'suspended', status_reason: 'Unlicensed music' },
  ]);

  await setStatus(root, { status: 'active', reason: 'Licence seen' });
  expect((await site.guest.get(`/api/programs/${id}`)).body).toMatchObject({
    status: 'active',
    status_reason: null,
  });
});

test('an unknown program or status is refused', async () => {
  const root = await (await openSite()).admin();
  const path = '/api/admin/programs/nothing/status';
  expect((await root.post(path, { status: 'active' })).status).toBe(404);
  expect((await root.post(path, { status: 'gone' })).body.errors).toEqual({
    status: ['Please choose one of: pending, active, suspended'],
  });
});

test('programs of every status are listed, and found by title or owner', async () => {
  const site = await openSite();
  const [root, ada, bob] = [await site.admin(), await site.member('ada'), await site.member('bob')];
  const { id } = await createProgram(ada, { title: 'Tides', kind: 'radio' });
  await createProgram(bob, { title: 'gulls' });
  await root.post(`/api/admin/programs/${id}/status`, { status: 'pending' });
  await root.post('/api/admin/users/bob', { suspended: true });
  const list = (query) => root.get(`/api/admin/programs?${query}`);

  expect((await list('sort=title&order=asc')).body.data).toMatchObject([
    { title: 'gulls', status: 'active', is_owner_suspended: true },
    { title: 'Tides', status: 'pending', is_owner_suspended: false },
  ]);
  for (const query of ['status=pending', 'kind=radio', 'q=ada', 'q=tid']) {
    expect(titlesOf(await list(query))).toEqual(['Tides']);
  }
});
