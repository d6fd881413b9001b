import { readInlineChapters } from './chapters.ts';
import { readExplicit, readImage, readPersons, readTitle } from './common-tags.ts';
import { readDate } from './dates.ts';
import { readDuration } from './durations.ts';
import type { Element } from './element.ts';
import { findAudio } from './enclosure.ts';
import type { FeedItem } from './feed.ts';
import { readNotes } from './notes.ts';
import { printable } from '../../platform/http/fields.ts';
import { collect, integer, language, line, MAX_ADDRESS_LENGTH } from './values.ts';

const MAX_TRANSCRIPTS = 20;
const DATES = ['pubdate', 'atom:published', 'atom:issued', 'dc:date', 'atom:updated'];
const NOTES = [
  'content:encoded',
  'atom:content',
  'description',
  'atom:summary',
  'itunes:summary',
  'googleplay:description',
  'media:description',
  'dc:description',
  'itunes:subtitle',
];
const TRANSCRIPT_TYPES = new Map([
  ['vtt', 'text/vtt'],
  ['srt', 'application/x-subrip'],
  ['json', 'application/json'],
  ['html', 'text/html'],
]);

function readGuid(item: Element): string | null {
  const written = item.find(['guid', 'atom:id'], (guid) => printable(guid.text) || null);
  const guid = written ?? printable(item.attribute('rdf:about') ?? '');
  // Cutting a guid short could make two of them equal.
  return guid && guid.length <= MAX_ADDRESS_LENGTH ? guid : null;
}

function firstNotes(item: Element): FeedItem['notes'] {
  const notes = item.find(NOTES, ({ markup, base }) => {
    const read = readNotes(markup, base);
    return read.summary ? read : null;
  });
  return notes ?? { markdown: '', html: '', summary: '' };
}

function readTranscript(transcript: Element): FeedItem['transcripts'][number] | null {
  const url = transcript.address('url', 'href');
  if (!url) return null;
  const extension = new URL(url).pathname.toLowerCase().split('.').at(-1) ?? '';
  const type = line(transcript.attribute('type')?.toLowerCase());
  return {
    url,
    type: type ?? TRANSCRIPT_TYPES.get(extension) ?? 'text/plain',
    language: language(transcript.attribute('language')),
    rel: line(transcript.attribute('rel')?.toLowerCase()),
  };
}

const fileName = (url: string) => line(new URL(url).pathname.split('/').at(-1));

/** Null for an item without audio. */
export function readItem(item: Element, isShowExplicit: boolean): FeedItem | null {
  const audio = findAudio(item);
  if (!audio) return null;
  const { enclosure } = audio;
  const notes = firstNotes(item);
  const type = item.line('itunes:episodetype')?.toLowerCase();
  return {
    guid: readGuid(item),
    title: readTitle(item) ?? line(notes.summary) ?? fileName(enclosure.url) ?? 'Untitled episode',
    notes,
    publishedAt: item.find(DATES, (date) => readDate(date.text)),
    durationSeconds:
      item.find(['itunes:duration', 'duration'], (duration) => readDuration(duration.text)) ??
      readDuration(audio.element.attribute('duration')),
    enclosure,
    season: item.find(['itunes:season', 'podcast:season'], ({ text }) => integer(text, 1)),
    number: item.find(['itunes:episode', 'podcast:episode'], ({ text }) => integer(text, 0)),
    episodeType: type === 'trailer' || type === 'bonus' ? type : 'full',
    explicit: readExplicit(item) ?? isShowExplicit,
    imageUrl: readImage(item),
    persons: readPersons(item),
    chaptersUrl: item.find(['podcast:chapters'], (file) => file.address('url', 'href')),
    chapters: readInlineChapters(item),
    transcripts: collect(item.all('podcast:transcript'), MAX_TRANSCRIPTS, readTranscript),
  };
}
