// RSS 2.0 as Apple Podcasts and the Podcast Standards Project (PSP-1) require it.
import type { Episode } from '../episodes/index.ts';
import type { Broadcast } from '../live/index.ts';
import type { Program } from '../programs/index.ts';
import { cdata, xmlDocument } from './xml.ts';

const MAX_DESCRIPTION_BYTES = 4000;

const fits = (text: string) => Buffer.byteLength(text) <= MAX_DESCRIPTION_BYTES;

function shortened(text: string): string {
  if (fits(text)) return text;
  const room = new Uint8Array(MAX_DESCRIPTION_BYTES - Buffer.byteLength('…'));
  return `${text.slice(0, new TextEncoder().encodeInto(text, room).read)}…`;
}

const rfc2822 = (time: string) => new Date(time).toUTCString();

const escapeHtml = (text: string) =>
  text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function item(siteUrl: string, program: Program, episode: Episode) {
  const notes = episode.description_html;
  return {
    title: episode.title,
    link: `${siteUrl}/episodes/${episode.id}`,
    guid: { '@isPermaLink': 'false', '#text': episode.guid },
    pubDate: episode.published_at ? rfc2822(episode.published_at) : undefined,
    // Apps read this as HTML, so the plain summary is escaped for that too.
    description: notes
      ? cdata(fits(notes) ? notes : `<p>${escapeHtml(episode.summary)}</p>`)
      : undefined,
    'content:encoded': notes ? cdata(notes) : undefined,
    enclosure: {
      '@url': episode.audio_url,
      '@length': episode.audio_size_bytes ?? 0,
      '@type': episode.audio_type,
    },
    'itunes:duration':
      episode.duration_seconds === null
        ? undefined
        : Math.max(1, Math.round(episode.duration_seconds)),
    'itunes:explicit': episode.explicit || program.explicit,
    'itunes:image': episode.has_own_cover ? { '@href': episode.cover.url } : undefined,
    'itunes:season': episode.season ?? undefined,
    'itunes:episode': episode.number ?? undefined,
    'itunes:episodeType': 'full',
    'podcast:chapters': episode.chapters_url
      ? { '@url': episode.chapters_url, '@type': 'application/json+chapters' }
      : undefined,
  };
}

/** A stream has no length, but RSS requires one. */
function liveItem(link: string, { id, title, started_at, listen_url, content_type }: Broadcast) {
  return {
    '@status': 'live',
    '@start': started_at,
    title,
    link,
    guid: { '@isPermaLink': 'false', '#text': id },
    enclosure: { '@url': listen_url, '@length': 1, '@type': content_type },
    'podcast:alternateEnclosure': {
      '@type': content_type,
      '@default': 'true',
      'podcast:source': { '@uri': listen_url },
    },
    'podcast:contentLink': { '@href': link, '#text': 'Listen live' },
  };
}

export function renderRss(
  site: { url: string; name: string },
  program: Program,
  episodes: Episode[],
  onAir: Broadcast[],
) {
  const link = `${site.url}/programs/${program.id}`;
  return xmlDocument({
    rss: {
      '@version': '2.0',
      '@xmlns:atom': 'http://www.w3.org/2005/Atom',
      '@xmlns:content': 'http://purl.org/rss/1.0/modules/content/',
      '@xmlns:itunes': 'http://www.itunes.com/dtds/podcast-1.0.dtd',
      '@xmlns:podcast': 'https://podcastindex.org/namespace/1.0',
      channel: {
        'atom:link': { '@href': program.feed_url, '@rel': 'self', '@type': 'application/rss+xml' },
        title: program.title,
        link,
        // Directories refuse a feed with no description.
        description: shortened(program.description || program.title),
        language: program.language,
        generator: 'Skywave',
        lastBuildDate: rfc2822(program.updated_at),
        image: { url: program.cover.url, title: program.title, link },
        'itunes:image': { '@href': program.cover.url },
        'itunes:category': { '@text': program.genre },
        'itunes:explicit': program.explicit,
        'itunes:author': program.owner?.name ?? site.name,
        'itunes:type': 'episodic',
        'podcast:guid': program.guid,
        'podcast:locked': 'no',
        'podcast:liveItem': onAir.map((broadcast) => liveItem(link, broadcast)),
        item: episodes.map((episode) => item(site.url, program, episode)),
      },
    },
  });
}
