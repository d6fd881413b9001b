import { printable } from '../../platform/http/fields.ts';
import { readExplicit, readImage, readPersons, readTitle } from './common-tags.ts';
import type { Element } from './element.ts';
import { linksOf } from './enclosure.ts';
import type { FeedChannel } from './feed.ts';
import { plainText } from './notes.ts';
import { clip, collect, isYes, label, language, line } from './values.ts';

const MAX_ENTRIES = 20;
const MAX_TXT_LENGTH = 4000;
const MAX_DESCRIPTION_LENGTH = 10_000;
const MAX_OWNER_TEXT_LENGTH = 100_000;
const EMAIL = /[^\s<>()[\]:;,"@]{1,64}@[\p{L}\d-]+(\.[\p{L}\d-]+)+/u;
const DESCRIPTIONS = [
  'description',
  'itunes:summary',
  'atom:subtitle',
  'atom:tagline',
  'googleplay:description',
  'content:encoded',
  'dc:description',
  'itunes:subtitle',
];
const COPYRIGHTS = ['copyright', 'atom:rights', 'dc:rights'];

const emailIn = (text = '') => EMAIL.exec(line(text) ?? '')?.[0] ?? null;
const nameOf = (category: Element) =>
  label(category.attribute('text') ?? category.attribute('term') ?? category.text);

function readCategories(channel: Element): FeedChannel['categories'] {
  const seen = new Set<string>();
  const tags = channel.all('itunes:category', 'googleplay:category', 'category', 'atom:category');
  const pairs = tags.flatMap((category) => {
    const name = nameOf(category);
    const inner = collect(category.all('itunes:category'), MAX_ENTRIES, nameOf);
    return name
      ? (inner.length ? inner : [null]).map((subcategory) => ({ name, subcategory }))
      : [];
  });
  return collect(pairs, MAX_ENTRIES, (pair) => {
    const key = `${pair.name}\n${pair.subcategory ?? ''}`.toLowerCase();
    if (seen.has(key)) return null;
    seen.add(key).add(`${pair.name}\n`.toLowerCase());
    return pair;
  });
}

const ownersOf = (channel: Element) =>
  ['itunes:owner', 'atom:author'].flatMap((name) => channel.all(name));

/** RSS writes a person as "address (name)". The author is shown to all, so only the name stays. */
function withoutEmail(person: string | null): string | null {
  const email = emailIn(person ?? '');
  if (!person || !email) return person;
  const rest = person.replace(/mailto:/i, '').replace(email, '');
  return line(
    rest
      .replace(/<>|\(\)/, '')
      .trim()
      .replace(/^\((.*)\)$/, '$1'),
  );
}

function readAuthor(channel: Element): string | null {
  const names = [
    ...channel.all('itunes:author', 'googleplay:author', 'dc:creator', 'author'),
    ...ownersOf(channel).flatMap((owner) => owner.all('itunes:name', 'atom:name')),
  ];
  return collect(names, 1, ({ text }) => withoutEmail(label(text)))[0] ?? null;
}

// Not webMaster, which is often the hosting company's address.
function readOwnerEmail(channel: Element): string | null {
  const inText = ({ text }: Element) => emailIn(text);
  return (
    channel.find(['itunes:owner'], (owner) => owner.find(['itunes:email'], inText)) ??
    channel.find(['podcast:locked'], (locked) => emailIn(locked.attribute('owner'))) ??
    channel.find(['itunes:email', 'googleplay:owner', 'googleplay:email'], inText) ??
    channel.find(['atom:author'], (author) => author.find(['atom:email'], inText)) ??
    channel.find(['managingeditor'], inText)
  );
}

function readOwnerText(channel: Element): string {
  const short = ['podcast:txt', 'itunes:applepodcastsverify', 'itunes:keywords', ...COPYRIGHTS];
  const fields = channel.all(...short, 'itunes:author', 'title', 'atom:title', ...DESCRIPTIONS);
  return clip(printable(fields.map(({ text }) => text).join('\n')), MAX_OWNER_TEXT_LENGTH);
}

const linkTo = (channel: Element, rel: string) =>
  collect(linksOf(channel, rel), 1, (link) => link.address('href'))[0] ?? null;

function readTxt(txt: Element) {
  const text = line(txt.text, MAX_TXT_LENGTH);
  return text ? { purpose: line(txt.attribute('purpose')), text } : null;
}

function readFunding(funding: Element) {
  const url = funding.address('url', 'href');
  return url ? { url, label: label(funding.text) ?? 'Support this show' } : null;
}

export function readChannel(channel: Element, unreadTags: string[]): FeedChannel {
  const description = channel.find(DESCRIPTIONS, (tag) => plainText(tag.markup, tag.base) || null);
  return {
    title: readTitle(channel) ?? line(new URL(channel.base).hostname) ?? 'Untitled podcast',
    description: clip(description ?? '', MAX_DESCRIPTION_LENGTH).trim(),
    author: readAuthor(channel),
    website: channel.find(['link'], (link) => link.textAddress) ?? linkTo(channel, 'alternate'),
    language: language(channel.line('language', 'dc:language') ?? channel.attribute('xml:lang')),
    categories: readCategories(channel),
    explicit: readExplicit(channel) ?? false,
    imageUrl: readImage(channel),
    guid: channel.line('podcast:guid'),
    ownerEmail: readOwnerEmail(channel),
    copyright: channel.find(COPYRIGHTS, ({ text }) => label(text)),
    showType: channel.line('itunes:type')?.toLowerCase() === 'serial' ? 'serial' : 'episodic',
    locked: isYes(channel.line('podcast:locked')),
    // A podcast:block with an id is meant for one other directory.
    blocked: channel
      .all('itunes:block', 'podcast:block')
      .some((block) => !block.attribute('id') && isYes(line(block.text))),
    complete: isYes(channel.line('itunes:complete')),
    newFeedUrl: channel.find(['itunes:new-feed-url'], (url) => url.textAddress),
    nextPageUrl: linkTo(channel, 'next') ?? linkTo(channel, 'prev-archive'),
    txt: collect(channel.all('podcast:txt'), MAX_ENTRIES, readTxt),
    funding: collect(channel.all('podcast:funding'), MAX_ENTRIES, readFunding),
    persons: readPersons(channel),
    ownerText: readOwnerText(channel),
    unreadTags,
  };
}
