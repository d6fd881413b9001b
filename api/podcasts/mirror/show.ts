// How a feed's channel becomes a program.
import { isDeepStrictEqual } from 'node:util';
import { changeFeedDetails, type FeedDetails } from '../../feeds/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { toFlag } from '../../platform/database/schema.ts';
import { GENRES, languageField } from '../../programs/index.ts';
import type { FeedChannel } from '../reader/feed.ts';
import { personsOf } from './episode-rows.ts';

/** Apple's categories from before 2019, which many feeds still carry. */
const FORMER_GENRES = new Map([
  ['news & politics', 'News'],
  ['sports & recreation', 'Sports'],
  ['science & medicine', 'Science'],
  ['games & hobbies', 'Leisure'],
  ['health', 'Health & Fitness'],
  ['government & organizations', 'Government'],
]);

function genreOf(category: string): string | undefined {
  const name = category.toLowerCase().replace(' and ', ' & ');
  return GENRES.find((genre) => genre.toLowerCase() === name) ?? FORMER_GENRES.get(name);
}

const categoriesOf = ({ categories }: FeedChannel) =>
  categories.flatMap(({ name, subcategory }) => {
    const genre = genreOf(name);
    return genre ? [{ name: genre, subcategory }] : [];
  });

export const programColumns = (channel: FeedChannel) => ({
  title: channel.title,
  description: channel.description.slice(0, 4000).toWellFormed(),
  author: channel.author,
  website: channel.website,
  genre: categoriesOf(channel)[0]?.name ?? 'Society & Culture',
  language: languageField.safeParse(channel.language).data ?? 'en',
  explicit: toFlag(channel.explicit),
});

export const feedDetails = (channel: FeedChannel): Omit<FeedDetails, 'publishes_email'> => ({
  categories: categoriesOf(channel),
  owner_email: channel.ownerEmail,
  locked: channel.locked,
  blocked: channel.blocked,
  complete: channel.complete,
  show_type: channel.showType,
  copyright: channel.copyright,
  txt: channel.txt,
  funding: channel.funding,
  persons: personsOf(channel),
});

function changedFields<Fields extends object>(before: Fields, after: Fields) {
  const changed = Object.entries(after).filter(
    ([name, value]) => !isDeepStrictEqual(value, before[name as keyof Fields]),
  );
  return Object.fromEntries(changed) as Partial<Fields>;
}

/** Only what changed in the feed is written, so that the owner's edits here survive a refresh. */
export async function applyChannel(
  trx: Database,
  id: string,
  before: FeedChannel,
  after: FeedChannel,
) {
  await trx
    .updateTable('programs')
    .set({
      ...changedFields(programColumns(before), programColumns(after)),
      guid: after.guid ?? undefined,
      updated_at: Date.now(),
    })
    .where('id', '=', id)
    .execute();
  await changeFeedDetails(trx, id, changedFields(feedDetails(before), feedDetails(after)));
  await trx
    .updateTable('podcasts')
    .set({ channel: JSON.stringify(after) })
    .where('id', '=', id)
    .execute();
}
