import { utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestContext } from 'vitest';
import { until } from '../../support/server.ts';
import type { Station } from './station.ts';

/** Kills the server, and starts it a minute later as far as its scratch files can tell. */
export async function crash(station: Station, whileDown: () => unknown = () => undefined) {
  await station.kill();
  await whileDown();
  const minuteAgo = new Date(Date.now() - 60_000);
  for (const { path } of station.filesIn('scratch')) utimesSync(path, minuteAgo, minuteAgo);
  await station.restart();
}

function strayMedia({ filesIn, sql }: Station) {
  const owners = sql(`select 'audio/' || id from audio_assets
      where episode_id is not null and access in ('public', 'team')
    union select 'audio/' || id from uploads where audio is not null
    union select 'covers/' || id from images
    union select key from trash where purge_at > unixepoch() * 1000 + 60000`);
  return filesIn('media')
    .map(({ name }) => name)

    .filter((name) => !owners.includes(name.split('/', 2).join('/')));
}

/** Every job ends, the database is sound, and no file is left that nothing uses. */
export async function expectWhole({ expect }: TestContext, station: Station) {
  const { sql, filesIn } = station;
  const soon = () => Date.now() + 60_000;
  const leftOver = () => [
    ...sql('select kind from jobs where id != kind and (attempts > 0 or run_at < ?)', soon()),
    ...[...filesIn('scratch'), ...filesIn('recordings')].map(({ path }) => path),
    ...strayMedia(station),
  ];
  await until('nothing to be left over', () => leftOver().length === 0 || sleep(200)).catch(() =>
    expect(leftOver()).toEqual([]),
  );
  expect(sql('select error from jobs where error is not null')).toEqual([]);
  expect(sql('pragma integrity_check')).toEqual(['ok']);
  expect(sql('pragma foreign_key_check')).toEqual([]);
  expect(station.complaints()).toEqual([]);
}
