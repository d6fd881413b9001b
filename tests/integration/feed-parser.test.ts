import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { createEpisode, createProgram } from '../support/api-content.ts';
import { m4aFile, mp3File } from '../support/audio.ts';
import { ADMIN, startServer } from '../support/server.ts';

const READ_FEED = `
import io, json, sys, podcastparser
print(json.dumps(podcastparser.parse(sys.argv[1], io.BytesIO(sys.stdin.buffer.read()))))`;

test("gPodder's parser reads the feed back as it was published", async () => {
  const site = await startServer(ADMIN);
  onTestFinished(async () => void (await site.stop()));
  const member = await site.addMember();
  const program = await createProgram(member, {
    title: 'Tides & "Times" <live>',
    description: '港の朝 🌊',
    language: 'ja',
    genre: 'TV & Film',
    explicit: true,
  });
  const [mp3, m4a] = [await mp3File({ seconds: 61 }), m4aFile({ seconds: 5, moov: 'last' })];
  const shared = { program_id: program.id, description: 'Fish **&** chips' };
  const first = await createEpisode(member, {
    ...shared,
    audio: mp3,
    title: 'One & only',
    number: 1,
    published_at: '2020-03-01T10:00:00Z',
  });
  const second = await createEpisode(member, { ...shared, audio: m4a, title: 'Memo' });
  await createEpisode(member, { ...shared, title: 'Not yet', status: 'draft' });

  await member.post(`/api/programs/${program.id}/feed-settings`, {
    categories: [{ name: 'TV & Film', subcategory: 'After Shows' }],
    owner_email: 'tides@example.org',
    publishes_email: true,
  });

  const input = Buffer.from(await (await fetch(program.feed_url)).arrayBuffer());
  // Debian's python3-podcastparser installs for Debian's Python only.
  const feed = JSON.parse(
    execFileSync('/usr/bin/python3', ['-c', READ_FEED, program.feed_url], {
      input,
      encoding: 'utf8',
    }),
  );

  expect(feed).toMatchObject({
    title: 'Tides & "Times" <live>',
    description: '港の朝 🌊',
    language: 'ja',
    link: `${site.origin}/programs/${program.id}`,
    cover_url: program.cover.url,
    itunes_author: 'Sample Member',
    itunes_owner: { name: 'Sample Member', email: 'tides@example.org' },
    itunes_categories: [['TV & Film', 'After Shows']],
    episodes: [
      {
        title: 'Memo',
        guid: second.guid,
        total_time: 5,
        enclosures: [{ url: second.audio_url, file_size: m4a.length, mime_type: 'audio/x-m4a' }],
      },
      {
        title: 'One & only',
        guid: first.guid,
        published: 1_583_056_800,
        total_time: 61,
        description: 'Fish & chips',
        description_html: '<p>Fish <strong>&amp;</strong> chips</p>',
        enclosures: [{ url: first.audio_url, file_size: mp3.length, mime_type: 'audio/mpeg' }],
      },
    ],
  });
});
