export const AGENTS = {
  apple: 'Podcasts/4023.540.3 CFNetwork/1494.0.7 Darwin/23.4.0',
  antennaPod: 'AntennaPod/3.4.0',
  overcast: 'Overcast/3.0 (+http://overcast.fm/; iOS podcast app)',
  chrome: 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/126.0 Safari/537.36',
};
