import { expect, test } from 'vitest';
import { describeAgent, isListener } from './agents.ts';

test.each([
  ['Podcasts/4023.540.3 CFNetwork/1494.0.7 Darwin/23.4.0', 'Apple Podcasts', 'Unknown'],
  [
    'AppleCoreMedia/1.0.0.21E236 (iPad; U; CPU OS 17_4 like Mac OS X)',
    'Unnamed Apple app',
    'Tablet',
  ],
  ['Spotify/8.9.40 Android/34 (Pixel 8)', 'Spotify', 'Phone'],
  ['Overcast/3.0 (+http://overcast.fm/; iOS podcast app)', 'Overcast', 'Phone'],
  ['Overcast/2024 (+http://overcast.fm/; Apple Watch podcast app)', 'Overcast', 'Watch'],
  [
    'PodcastAddict/v5 (+https://podcastaddict.com/; Android podcast app)',
    'Podcast Addict',
    'Phone',
  ],
  ['Linux UPnP/1.0 Sonos/79.1 (ZPS13)', 'Sonos', 'Speaker or TV'],
  [
    'Mozilla/5.0 (Linux; Android 11; CUBOT X50) Chrome/120 Mobile Safari/537',
    'Web browser',
    'Phone',
  ],
  [
    'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0',
    'Web browser',
    'Computer',
  ],
  ['Wireless/1.0', 'Other', 'Unknown'],
])('%s is a listener', (agent, app, device) => {
  expect(isListener(agent)).toBe(true);
  expect(describeAgent(agent)).toEqual({ app, device });
});

test.each([
  '',
  'Mozilla/5.0 (compatible; bingbot/2.0)',
  'Mozilla/5.0 (X11; Linux x86_64) HeadlessChrome/126.0',
  'Indexer/2 (+https://example.org/about)',
  'python-requests/2.32',
  'node',
  'node-fetch/1.0',
  'Deno/2.1.4',
  'Spotify/1.0',
  'iTMS',
  'Skywave (+https://radio.example.org)',
  '(null)/(null) watchOS/10.4 model/Watch6,1',
])('"%s" is not', (agent) => {
  expect(isListener(agent)).toBe(false);
});
