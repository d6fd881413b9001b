// What a User-Agent header says of its sender. In each table the first match wins.

const BOTS = new RegExp(
  [
    // Cubot makes phones.
    String.raw`(?<!cu)bot\b|bot[_\d]|crawl|spider|scrap|archiver|validator|monitor|preview|headless`,
    // A contact address is a crawler's habit, though two apps have it too.
    String.raw`^(?!overcast|podcastaddict).*\(.*\+https?:`,
    String.raw`^(curl|wget|python|aiohttp|go-http|java/|libwww|guzzle|ruby|php)`,
    String.raw`^(node\b|undici|axios|deno/|bun/)`,
    // Directories that fetch a copy for themselves.
    String.raw`^(itms|spotify/1\.0$|amazon music podcast$|podchaser|podcastindex)`,
    String.raw`facebookexternalhit|feedfetcher|lighthouse|^skywave`,
  ].join('|'),
  'i',
);

/** A watch fetches what its phone has already. */
const WATCH_COPIES = /^atc\/|\(null\)\/\(null\) watchOS/;

const APPS = Object.entries({
  Spotify: /spotify/i,
  Overcast: /^overcast/i,
  'Pocket Casts': /pocket ?casts/i,
  AntennaPod: /antennapod/i,
  'Podcast Addict': /podcast ?addict/i,
  Castbox: /castbox/i,
  Castro: /^castro/i,
  'Amazon Music': /amazon ?music/i,
  Alexa: /alexa|^echo\//i,
  'YouTube Music': /youtube\.?music/i,
  'Player FM': /player ?fm/i,
  Podbean: /podbean/i,
  'Podcast Republic': /podcast ?republic/i,
  'Podcast Guru': /podcast ?guru/i,
  Podverse: /podverse/i,
  Fountain: /^fountain/i,
  Downcast: /downcast/i,
  Snipd: /snipd/i,
  Deezer: /deezer/i,
  iHeartRadio: /iheart/i,
  TuneIn: /tunein/i,
  Audiobookshelf: /audiobookshelf/i,
  gPodder: /gpodder/i,
  Sonos: /sonos/i,
  VLC: /\bvlc\b|libvlc/i,
  iTunes: /^itunes/i,
  // The app sends its name in the phone's language.
  'Apple Podcasts': /^(podcasts?|balados|podcasty|podcaster|podcastit)\/.*(cfnetwork|darwin)/i,
  // The systems' own players, which many apps stream through.
  'Unnamed Apple app': /^applecoremedia/i,
  'Unnamed Android app': /exoplayer|androidxmedia|stagefright|^dalvik|^okhttp/i,
  'Web browser': /^mozilla\//i,
});

const DEVICES = Object.entries({
  Watch: /watch ?os|apple watch|wear ?os/i,
  'Speaker or TV': /alexa|^echo\/|sonos|homepod|crkey|apple ?tv|smart-?tv|android ?tv|roku/i,
  Tablet: /ipad|tablet|^mozilla.*android(?!.*mobile)/i,
  Phone: /iphone|ipod|\bios\b|android|antennapod|^overcast|^castro/i,
  Computer: /windows|win32|macintosh|mac ?os|osx|x11|linux|\bcros\b|x86_64/i,
});

export const MAX_AGENT_LENGTH = 400;

export const isListener = (agent: string) =>
  agent !== '' && !BOTS.test(agent) && !WATCH_COPIES.test(agent);

export const describeAgent = (agent: string) => ({
  app: APPS.find(([, pattern]) => pattern.test(agent))?.[0] ?? 'Other',
  device: DEVICES.find(([, pattern]) => pattern.test(agent))?.[0] ?? 'Unknown',
});
