// RSS 2.0 as Apple Podcasts and the Podcast Standards Project (PSP-1) require it.
import type { Broadcast } from '../../live/index.ts';
import type { Program } from '../../programs/index.ts';
import { appleCategories, categoriesOf, type Category } from '../categories.ts';
import type { FeedDetails } from '../details.ts';
import { xmlDocument } from '../xml.ts';
import { fitsDescription, MAX_DESCRIPTION_BYTES, personTag, rfc2822 } from './common.ts';

/** Some apps read it as HTML and some as text, so only what HTML would act on is escaped. */
const harmlessAsHtml = (text: string) =>
  text.replace(/&(?=#\d|#x|\w+;)/gi, '&amp;').replace(/<(?=[a-z/!?])/gi, '&lt;');

interface Show {
  site: { url: string; name: string };
  program: Program;
  details: FeedDetails;
  /** Only one that may be published. */
  email: string | undefined;
  hasMovedHere: boolean;
  onAir: Broadcast[];
}

const TAIL = '</channel></rss>';

function shortened(text: string): string {
  if (fitsDescription(text)) return text;
  const room = new Uint8Array(MAX_DESCRIPTION_BYTES - Buffer.byteLength('…'));
  return `${text.slice(0, new TextEncoder().encodeInto(text, room).read)}…`;
}

const categoryTag = ({ name, subcategory }: Category) => ({
  '@text': name,
  'itunes:category': subcategory ? { '@text': subcategory } : undefined,
});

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

function channel({ site, program, details, email, hasMovedHere, onAir }: Show) {
  const page = `${site.url}/programs/${program.id}`;
  const link = program.website ?? page;
  const author = program.author ?? program.owner?.name ?? site.name;
  const categories = appleCategories(categoriesOf(program.genre, details.categories));
  return {
    'atom:link': { '@href': program.feed_url, '@rel': 'self', '@type': 'application/rss+xml' },
    title: program.title,
    link,
    // Directories refuse a feed with no description.
    description: shortened(harmlessAsHtml(program.description || program.title)),
    language: program.language,
    copyright: details.copyright ?? undefined,
    generator: 'Skywave',
    lastBuildDate: rfc2822(program.updated_at),
    image: { url: program.cover.url, title: program.title, link },
    'itunes:image': { '@href': program.cover.url },
    'itunes:category': categories.map(categoryTag),
    'itunes:explicit': program.explicit,
    'itunes:author': author,
    'itunes:owner': email && { 'itunes:name': author, 'itunes:email': email },
    'itunes:type': details.show_type,
    'itunes:block': details.blocked ? 'Yes' : undefined,
    'itunes:complete': details.complete ? 'Yes' : undefined,
    // Apple asks for this in the new feed, naming that feed itself.
    'itunes:new-feed-url': hasMovedHere ? program.feed_url : undefined,
    'podcast:guid': program.guid,
    'podcast:locked': { '@owner': email, '#text': details.locked ? 'yes' : 'no' },
    'podcast:block': details.blocked ? 'yes' : undefined,
    'podcast:txt': details.txt.map(({ purpose, text }) => ({
      '@purpose': purpose ?? undefined,
      '#text': text,
    })),
    'podcast:funding': details.funding.map(({ url, label }) => ({ '@url': url, '#text': label })),
    'podcast:person': details.persons.map(personTag),
    'podcast:liveItem': onAir.map((broadcast) => liveItem(page, broadcast)),
  };
}

/** The document before its items, and after them. */
export function renderChannel(show: Show) {
  const text = xmlDocument({
    rss: {
      '@version': '2.0',
      '@xmlns:atom': 'http://www.w3.org/2005/Atom',
      '@xmlns:content': 'http://purl.org/rss/1.0/modules/content/',
      '@xmlns:itunes': 'http://www.itunes.com/dtds/podcast-1.0.dtd',
      '@xmlns:podcast': 'https://podcastindex.org/namespace/1.0',
      channel: channel(show),
    },
  });
  return { head: text.slice(0, -TAIL.length), tail: TAIL };
}
