import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { bodyOf, openSite } from '../support/api.ts';
import { mp3File } from '../support/audio.ts';
import { episodesOf } from '../support/feed-host.ts';
import { audioOf, openShow, rangedFile, unmet } from '../support/moving.ts';

const SHOW_GUID = '917393e3-1b1e-5cef-ace4-edaa54e1f810';

test('300 episodes move in from a host that drops connections, with a restart midway', async () => {
  const { site, host, owner, episode, list } = await openShow();
  const halfway = Promise.withResolvers();
  const files = new Map<string, Buffer>();
  const items = [];
  let started = 0;
  for (let number = 1; number <= 300; number += 1) {
    const title = `Part${number}`;
    const bytes = await mp3File({ seconds: 1, title, toneHz: 200 + number * 10 });
    const drops = [9000, 7000].slice(0, number % 3);
    let isStarted = false;
    function dropAfter() {
      if (!isStarted && (started += 1) === 150) halfway.resolve();
      isStarted = true;
      return drops.shift();
    }
    files.set(title, bytes);
    items.push(
      episode(title, rangedFile(bytes, { dropAfter }), {
        guid: `tag:example.org,2020:${number}`,
        date: new Date(Date.UTC(2020, 0, number)).toUTCString(),
        tags: `<itunes:season>2</itunes:season><itunes:episode>${number}</itunes:episode>`,
      }),
    );
  }
  const { id, path } = await list(items, `<podcast:guid>${SHOW_GUID}</podcast:guid>`);

  bodyOf(await owner.post(path));
  site.worker.start();
  await halfway.promise;
  expect(bodyOf(await owner.get(path)).state).toBe('copying');
  await site.close();

  const restarted = await openSite(site.settings);
  const admin = await restarted.admin('second');
  await restarted.worker.drain();
  const move = bodyOf(await admin.post(`${path}/cut-over`, {}));

  expect(move).toMatchObject({ state: 'moved', episodes: { total: 300, copied: 300, outside: 0 } });
  expect(unmet(move.comparison.checks)).toEqual([]);
  const served = await audioOf(restarted, id);
  expect([...files].filter(([title, bytes]) => !bytes.equals(served[title]))).toEqual([]);
  const facts = (await episodesOf(restarted.guest, id)).map((each) => [
    each.guid,
    each.published_at,
    each.season,
    each.number,
  ]);
  expect(facts.reverse()).toEqual(
    Array.from({ length: 300 }, (_, index) => [
      `tag:example.org,2020:${index + 1}`,
      new Date(Date.UTC(2020, 0, index + 1)).toISOString(),
      2,
      index + 1,
    ]),
  );
  const { text } = await restarted.guest.get(`/programs/${id}/feed.xml`);
  expect(text).toContain(`<podcast:guid>${SHOW_GUID}</podcast:guid>`);
  expect(text.match(/>tag:example.org,2020:\d+</g)).toHaveLength(300);
  expect(text).not.toContain(host.origin);
  const isResumed = (title) =>
    host.requestsFor(`/${title}.mp3`).some(({ headers }) => headers.range);
  expect([...files.keys()].some(isResumed)).toBe(true);
  const stored = await restarted.files();
  expect(stored.filter((file) => /^(scratch|media\/audio)/.test(file))).toHaveLength(300);
}, 600_000);

test.each(['libvorbis', 'libopus'])('Ogg from %s is kept beside an MP3 of it', async (codec) => {
  const { site, episode, list } = await openShow({ FFMPEG_PATH: 'ffmpeg' });
  const ogg = execFileSync(
    'ffmpeg',
    `-v error -f lavfi -i sine=d=2 -c:a ${codec} -f ogg -`.split(' '),
  );
  const { id, copy } = await list([episode('Free', ogg)]);
  await copy();

  const [{ audio_path, audio_state, duration_seconds }] = await episodesOf(site.guest, id);
  expect([audio_state, Math.round(duration_seconds)]).toEqual(['ready', 2]);
  const original = await site.guest.get(audio_path.replace(/e\.mp3$/, '.ogg'));
  expect(original.bytes.equals(ogg)).toBe(true);
});
