import { fileUrlOf, type Episode, type EpisodeFile } from '../../episodes/index.ts';
import type { Program } from '../../programs/index.ts';
import { cdata, xmlFragment } from '../xml.ts';
import { fitsDescription, personTag, rfc2822 } from './common.ts';

interface Context {
  siteUrl: string;
  program: Program;
  /** By episode id. */
  transcripts: Map<string | null, EpisodeFile[]>;
}

const escapeHtml = (text: string) =>
  text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function dataSaverTag({ data_saver, duration_seconds }: Episode) {
  if (!data_saver || !duration_seconds) return undefined;
  return {
    '@type': 'audio/webm',
    '@codecs': 'opus',
    '@length': data_saver.size_bytes,
    '@bitrate': Math.round((8 * data_saver.size_bytes) / duration_seconds),
    '@title': 'Data saver',
    'podcast:source': { '@uri': data_saver.url },
  };
}

function item({ siteUrl, program, transcripts }: Context, episode: Episode) {
  const notes = episode.description_html;
  return {
    title: episode.title,
    link: `${siteUrl}/episodes/${episode.id}`,
    guid: { '@isPermaLink': 'false', '#text': episode.guid },
    pubDate: episode.published_at ? rfc2822(episode.published_at) : undefined,
    // Apps read this as HTML, so the plain summary is escaped for that too.
    description: notes
      ? cdata(fitsDescription(notes) ? notes : `<p>${escapeHtml(episode.summary)}</p>`)
      : undefined,
    'content:encoded': notes ? cdata(notes) : undefined,
    enclosure: {
      '@url': episode.audio_url,
      '@length': episode.audio_size_bytes ?? 0,
      '@type': episode.audio_type,
    },
    'podcast:alternateEnclosure': dataSaverTag(episode),
    'itunes:duration':
      episode.duration_seconds === null
        ? undefined
        : Math.max(1, Math.round(episode.duration_seconds)),
    'itunes:explicit': episode.explicit || program.explicit,
    'itunes:image': episode.has_own_cover ? { '@href': episode.cover.url } : undefined,
    'itunes:season': episode.season ?? undefined,
    'itunes:episode': episode.number ?? undefined,
    'itunes:episodeType': episode.episode_type,
    'podcast:person': episode.persons.map(personTag),
    'podcast:chapters': episode.chapters_url
      ? { '@url': episode.chapters_url, '@type': 'application/json+chapters' }
      : undefined,
    'podcast:transcript': transcripts.get(episode.id)?.map((file) => ({
      '@url': fileUrlOf(siteUrl, file),
      '@type': file.content_type,
      '@language': file.language ?? undefined,
      '@rel': file.rel ?? undefined,
    })),
  };
}

export const renderItems = (context: Context, episodes: Episode[]) =>
  xmlFragment({ item: episodes.map((episode) => item(context, episode)) });
