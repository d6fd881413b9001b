import { expect, test } from 'vitest';
import { bodyOf, openSite, passTime } from '../../tests/support/api.ts';
import { encoder, eventually, listener, openRadio } from '../../tests/support/live.ts';
import { mp3Stream } from '../../tests/support/streams.ts';

const AUDIO = mp3Stream({ seconds: 1 });

test('a stopped host stays off the air until someone of that standing allows them again', async () => {
  const { site, port, owner, program, sources, goLive } = await openRadio();
  const [host, admin] = [await site.member('bob'), await site.admin()];
  const makeKey = () => host.post(`/api/programs/${program.id}/stream-key`);
  const allow = async (caller) =>
    (await caller.post(`/api/programs/${program.id}/live/allow`, { user_id: 'bob' })).status;
  expect((await makeKey()).status).toBe(403);
  await site.db
    .insertInto('program_members')
    .values({ program_id: program.id, user_id: host.id, role: 'host' })
    .execute();
  const key = bodyOf(await makeKey());

  const first = await goLive(key, AUDIO);
  const heard = await listener(port, key.mount);
  const stop = (caller, { broadcast }) => caller.post(`/api/live/${broadcast.id}/stop`);
  expect((await stop(await site.member('eve'), first)).status).toBe(403);
  bodyOf(await stop(owner, first));
  await Promise.all([first.closed, heard.closed]);
  expect(await sources()).toEqual([]);
  expect((await encoder(key)).status).toBe('403 Forbidden');
  expect((await host.post(`/api/programs/${program.id}/studio`, {})).status).toBe(403);
  expect([await allow(host), await allow(owner)]).toEqual([403, 204]);

  bodyOf(await stop(admin, await goLive(key, AUDIO)));
  expect(bodyOf(await owner.get(`/api/programs/${program.id}/live`)).stopped_hosts).toMatchObject([
    { user_id: 'bob', can_allow: false },
  ]);
  expect([await allow(owner), await allow(admin)]).toEqual([403, 204]);
});

test('revoking the key or suspending the program ends a running broadcast', async () => {
  const { site, owner, program, key, goLive } = await openRadio();
  const path = `/api/programs/${program.id}/stream-key`;
  const first = await goLive(key, AUDIO);
  bodyOf(await owner.delete(path));
  await first.closed;
  expect((await encoder(key)).status).toBe('401 Authentication Required');

  const second = await goLive(bodyOf(await owner.post(path)), AUDIO);
  bodyOf(
    await (
      await site.admin()
    ).post(`/api/admin/programs/${program.id}/status`, { status: 'suspended' }),
  );
  expect(bodyOf(await site.guest.get('/api/live')).sources).toEqual([]);
  await second.closed;
  expect(bodyOf(await site.guest.get(`/api/live/history?program_id=${program.id}`)).data).toEqual(
    [],
  );
});

test('a broadcast whose process died is history, even before the next start', async () => {
  const { site, key, goLive } = await openRadio();
  await goLive(key, AUDIO);
  await site.close();
  const again = await openSite(site.settings);
  const endings = async () =>
    bodyOf(await again.guest.get('/api/live/history')).data.map(({ end_reason }) => end_reason);
  expect(await endings()).toEqual(['shutdown']);

  await again.db.updateTable('broadcasts').set({ state: 'live', end_reason: null }).execute();
  passTime(21_000);
  expect(bodyOf(await again.guest.get('/api/live')).sources).toEqual([]);
  expect(await endings()).toEqual(['crash']);
  await again.live.start();
  expect(await again.db.selectFrom('broadcasts').select('state').execute()).toEqual([
    { state: 'ended' },
  ]);
});

test('a show goes on while the database refuses it, and tidying up after it is no refusal', async () => {
  const { site, port, owner, program, key, sources } = await openRadio();
  await site.db.schema.alterTable('source_refusals').renameTo('out_of_order').execute();
  const { socket } = await encoder(key);
  socket.write(AUDIO);
  await eventually(() =>
    expect(site.logged.filter(({ level }) => level === 'error').length).toBeGreaterThan(2),
  );
  expect((await listener(port, key.mount)).status).toBe('200 OK');

  await site.db.schema.alterTable('out_of_order').renameTo('source_refusals').execute();
  await eventually(async () => expect(await sources()).toMatchObject([{ state: 'live' }]));
  socket.end();
  await eventually(async () => expect(await sources()).toMatchObject([{ state: 'interrupted' }]));
  bodyOf(await owner.delete(`/api/programs/${program.id}/stream-key`));
  await eventually(async () =>
    expect(bodyOf(await owner.get('/api/live/history')).data).toMatchObject([
      { end_reason: 'finished' },
    ]),
  );
});
