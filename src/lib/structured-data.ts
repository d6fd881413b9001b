// schema.org descriptions of programs, episodes and posts, for search engines.
import type { Post } from './api/calls/posts.ts';
import type { Episode, Program } from './api/types.ts';

export const describeProgram = (siteUrl: string, program: Program) => ({
  '@type': 'PodcastSeries',
  url: `${siteUrl}/programs/${program.id}`,
  name: program.title,
  description: program.description || undefined,
  image: program.cover.url,
  genre: program.genre,
  inLanguage: program.language,
  webFeed: program.feed_url,
  author: program.owner ? { '@type': 'Person', name: program.owner.name } : undefined,
});

export const describeEpisode = (siteUrl: string, episode: Episode) => ({
  '@type': 'PodcastEpisode',
  url: `${siteUrl}/episodes/${episode.id}`,
  name: episode.title,
  description: episode.summary || undefined,
  image: episode.cover.url,
  datePublished: episode.published_at ?? undefined,
  duration: episode.duration_seconds ? `PT${Math.round(episode.duration_seconds)}S` : undefined,
  inLanguage: episode.program.language,
  episodeNumber: episode.number ?? undefined,
  partOfSeason:
    episode.season === null
      ? undefined
      : { '@type': 'PodcastSeason', seasonNumber: episode.season },
  associatedMedia: {
    '@type': 'AudioObject',
    contentUrl: episode.audio_url,
    encodingFormat: episode.audio_type,
  },
  partOfSeries: {
    '@type': 'PodcastSeries',
    name: episode.program.title,
    url: `${siteUrl}/programs/${episode.program_id}`,
  },
});

export const describePost = (siteUrl: string, post: Post) => ({
  '@type': 'BlogPosting',
  url: `${siteUrl}/posts/${post.id}`,
  headline: post.title,
  description: post.summary || undefined,
  image: post.picture?.url,
  datePublished: post.created_at,
  dateModified: post.edited_at ?? undefined,
  author: {
    '@type': 'Person',
    name: post.author.name,
    url: `${siteUrl}/users/${post.author.user_id}`,
  },
});

/** Escapes "<", so that no title can close the script element. */
export const toJsonLd = (thing: object) =>
  JSON.stringify({ '@context': 'https://schema.org', ...thing }).replaceAll('<', '\\u003c');
