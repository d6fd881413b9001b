import type { BriefEpisode } from '../../../api/listening/index.ts';
import type { Cover } from '../api/types.ts';

/** All that the player knows of what it plays. Play buttons carry it as JSON. */
export interface Track {
  id: string;
  title: string;
  /** A live stream has none. */
  programId?: string;
  programTitle: string;
  src: string;
  /** The same sound in a smaller file, for browsers that can play its type. */
  dataSaver?: { src: string; type: string };
  /** 0 for a live stream. An outside feed may state none, or a wrong one. */
  durationSeconds: number | null;
  thumbnail: string;
  artwork: string;
  hasChapters?: true;
  hasTranscript?: true;
}

export const artOf = ({ sizes }: Cover) => ({
  thumbnail: sizes[0]?.path ?? '',
  artwork: sizes.at(-1)?.path ?? '',
});

export const trackOf = (episode: BriefEpisode): Track => ({
  id: episode.id,
  title: episode.title,
  programId: episode.program_id,
  programTitle: episode.program.title,
  src: episode.play_path,
  ...(episode.data_saver && {
    dataSaver: { src: episode.data_saver.path, type: episode.data_saver.type },
  }),
  durationSeconds: episode.duration_seconds === 0 ? null : episode.duration_seconds,
  ...artOf(episode.cover),
  ...(episode.chapters_url && { hasChapters: true }),
  ...(episode.has_transcript && { hasTranscript: true }),
});

export const isLive = (track: Track | null) => track?.durationSeconds === 0;

export const isOutside = (track: Track | null) => track?.src.startsWith('/') === false;

/** The length that is sure before any audio has loaded, which a feed's word is not. */
export const limitOf = (track: Track | null) =>
  isOutside(track) ? Infinity : (track?.durationSeconds ?? Infinity);

export const pageOf = (track: Track) => (isLive(track) ? '/live' : `/episodes/${track.id}`);

export function isTrack(value: unknown): value is Track {
  const { id, title, programTitle, src, durationSeconds, thumbnail, artwork } = Object(
    value,
  ) as Record<string, unknown>;
  const texts = [id, title, programTitle, src, thumbnail, artwork];
  return (
    texts.every((text) => typeof text === 'string') &&
    (durationSeconds === null || Number.isFinite(durationSeconds))
  );
}
