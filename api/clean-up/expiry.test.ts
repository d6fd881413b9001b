import { mkdir, readdir, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram, openSite } from '../../tests/support/api.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';

test('each table loses the rows that have run out, and keeps the others', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id: program_id } = await createProgram(ada);
  const user_id = ada.id;
  const created_at = 0;
  // For each table: the column that names a row, and a row that runs out at a given time.
  const tables = {
    sessions: ['token_hash', (at) => ({ user_id, created_at, expires_at: at })],
    one_time_tokens: ['token_hash', (at) => ({ purpose: 'setup', expires_at: at })],
    invitations: [
      'id',
      (at) => ({
        token_hash: String(at),
        program_id,
        inviter_id: user_id,
        note: '',
        created_at,
        expires_at: at,
      }),
    ],
    address_changes: ['id', (at, member) => ({ user_id: member, email: 'a@b.c', expires_at: at })],
    podcast_claims: [
      'id',
      (at, member) => ({ user_id: member, feed_url: '', title: '', code: member, expires_at: at }),
    ],
    podcast_imports: [
      'id',
      (at) => ({ position: 0, feed_url: '', state: 'failed', created_at: at - 30 * DAY_MS }),
    ],
    uploads: ['id', (at) => ({ user_id, filename: 'a.mp3', size_bytes: 1, expires_at: at })],
    rate_limits: ['key', (at) => ({ hits: 1, resets_at: at })],
    jobs: ['id', (at) => ({ kind: 'a', payload: '1', run_at: 0, failed_at: at - 30 * DAY_MS })],
    clean_up_pauses: ['id', (at) => ({ held_until: at - DAY_MS })],
    source_refusals: ['reason', (at) => ({ program_id, detail: '', created_at: at - DAY_MS })],
    admin_actions: [
      'id',
      (at) => ({ kind: 'job.retry', title: '', detail: '', created_at: at - 730 * DAY_MS }),
    ],
    reports: [
      'id',
      (at) => ({
        target_type: 'user',
        target_id: String(at),
        target_path: '/',
        excerpt: '',
        reason: 'spam',
        note: '',
        created_at,
        closed_at: at - 730 * DAY_MS,
      }),
    ],
  };
  const bob = await site.member('bob');
  for (const [table, [name, rowOf]] of Object.entries(tables)) {
    const over = { [name]: 'over', ...rowOf(Date.now() - HOUR_MS, ada.id) };
    const running = { [name]: 'running', ...rowOf(Date.now() + HOUR_MS, bob.id) };
    await site.db.insertInto(table).values([over, running]).execute();
  }
  for (const name of ['over', 'running']) {
    const keys = { endpoint: `http://127.0.0.1/${name}`, service: name, p256dh: '', auth: '' };
    const subscription = { id: name, session_hash: name, created_at, ...keys };
    await site.db.insertInto('push_subscriptions').values(subscription).execute();
  }
  const stale = { id: 'over', subscription_id: 'running', notice_id: '', service: '', due_at: 0 };
  const retry = { ...stale, id: 'running', due_at: Date.now() + HOUR_MS };
  await site.db.insertInto('push_deliveries').values([stale, retry]).execute();

  await site.worker.drain();
  const names = { ...tables, push_subscriptions: ['id'], push_deliveries: ['id'] };
  for (const [table, [name]] of Object.entries(names)) {
    const rows = site.db.selectFrom(table).select(name).where(name, 'in', ['over', 'running']);
    expect(await rows.execute(), table).toEqual([{ [name]: 'running' }]);
  }
});

test('the outbox keeps mail for 30 days', async () => {
  const site = await openSite();
  const outbox = join(site.config.dataDir, 'outbox');
  await mkdir(outbox);
  const ages = { 'old.eml': 31, 'old.part': 31, 'recent.eml': 29, 'notes.txt': 31 };
  for (const [name, days] of Object.entries(ages)) {
    const then = new Date(Date.now() - days * DAY_MS);
    await writeFile(join(outbox, name), '');
    await utimes(join(outbox, name), then, then);
  }

  await site.worker.drain();
  expect((await readdir(outbox)).sort()).toEqual(['notes.txt', 'recent.eml']);
});
