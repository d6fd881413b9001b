// We gather no statistics, so SQLite plans a query on this small site as it does on any other.
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bodyOf, createEpisode, openSite, scratchFolder } from '../../../tests/support/api.ts';
import { sqlitePath } from './index.ts';

const GROWING = 'episodes|users|likes|follows|comments|broadcasts|notifications|notices|positions';
const WALKS_A_TABLE = new RegExp(
  `^SCAN (${GROWING}|programs)\\b(?! USING INDEX broadcasts_running)|episodes_newest\\b|AUTOMATIC`,
);
const SORTS = /TEMP B-TREE FOR .*ORDER BY/;

test('what is asked about one member, program or episode never walks the whole site', async () => {
  const settings = { SITE_URL: 'https://radio.example.org', DISK_RESERVE_MB: '0' };
  const site = await openSite({ ...settings, DATA_DIR: await scratchFolder() });
  const ada = await site.member('ada');
  const { id, program_id } = await createEpisode(ada);
  await ada.post('/api/like', { episode_id: id });

  const file = new Sqlite(sqlitePath(site.config), { readonly: true });
  const reads = vi.spyOn(Object.getPrototypeOf(file.prepare('select 1')), 'all');
  onTestFinished(() => {
    reads.mockRestore();
    file.close();
  });
  async function stepsOf(path) {
    reads.mockClear();
    bodyOf(await ada.get(`/api/${path}`));
    const asked = reads.mock.calls.map((values, index) => [reads.mock.contexts[index], values]);
    expect(asked).not.toEqual([]);
    return asked
      .flatMap(([{ source }, values]) =>
        file.prepare(`explain query plan ${source}`).all(...values),
      )
      .map(({ detail }) => detail);
  }

  const inIndexOrder = [
    `episodes?program_id=${program_id}`,
    `episodes?program_id=${program_id}&status=published`,
    `episodes/${id}/latest`,
    `episodes/${id}/likes`,
    `comments/${id}`,
    `comments/${id}/timed`,
    `programs/${program_id}`,
    `programs/${program_id}/followers`,
    'user/stats',
    'user/episodes',
    'user/recent_episodes',
    'user/liked_episodes',
    'following',
    'listening/unfinished',
    'notifications',
    'live',
    'schedule',
  ];
  for (const path of [...inIndexOrder, 'timeline', 'search?q=pilot']) {
    const isCostly = (step) =>
      WALKS_A_TABLE.test(step) || (inIndexOrder.includes(path) && SORTS.test(step));
    expect.soft((await stepsOf(path)).filter(isCostly), path).toEqual([]);
  }
});
