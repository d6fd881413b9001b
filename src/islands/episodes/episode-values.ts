import type { Episode } from '../../lib/api/types.ts';
import { pictureFields, type PictureChoice } from '../studio/PictureField.tsx';

export interface EpisodeValues {
  title: string;
  description: string;
  season: number | string;
  number: number | string;
  explicit: boolean;
  cover: PictureChoice;
  status: Episode['status'];
  /** As a datetime-local input has it: the creator's wall clock, with no zone. */
  published_at: string;
}

function toWallClock(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export const episodeValues = (episode?: Episode): EpisodeValues => ({
  title: episode?.title ?? '',
  description: episode?.description ?? '',
  season: episode?.season ?? '',
  number: episode?.number ?? '',
  explicit: episode?.explicit ?? false,
  cover: 'keep',
  status: episode?.status ?? 'published',
  published_at:
    episode?.status === 'scheduled' && episode.published_at
      ? toWallClock(episode.published_at)
      : '',
});

export const requiredEpisodeValues = ({ status }: EpisodeValues): (keyof EpisodeValues)[] =>
  status === 'scheduled' ? ['title', 'published_at'] : ['title'];

/** The values as the API takes them. */
export function episodeFields(values: EpisodeValues) {
  const { title, description, season, number, explicit, status, cover, published_at } = values;
  // A year that Date cannot read goes as typed, for the API to refuse.
  const when = (new Date(published_at).toJSON() as string | null) ?? published_at;
  const asTyped = { title, description, season, number, explicit, status };
  return {
    ...asTyped,
    ...pictureFields(cover, 'cover'),
    published_at: status === 'scheduled' ? when : undefined,
  };
}

export const episodePath = ({ id, status }: Episode, wasPublished = false) =>
  `/episodes/${id}${status === 'published' && !wasPublished ? '?published' : ''}`;

export const titleFrom = (filename: string) =>
  filename.replace(/\.\w{2,4}$/, '').replaceAll('_', ' ');
