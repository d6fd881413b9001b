import { GENRES } from '../programs/index.ts';
import type { FeedDetails } from './details.ts';

export type Category = FeedDetails['categories'][number];

/** In Apple's exact spelling. */
// prettier-ignore
const SUBCATEGORIES: Partial<Record<(typeof GENRES)[number], string[]>> = {
  Arts: ['Books', 'Design', 'Fashion & Beauty', 'Food', 'Performing Arts', 'Visual Arts'],
  Business: ['Careers', 'Entrepreneurship', 'Investing', 'Management', 'Marketing', 'Non-Profit'],
  Comedy: ['Comedy Interviews', 'Improv', 'Stand-Up'],
  Education: ['Courses', 'How To', 'Language Learning', 'Self-Improvement'],
  Fiction: ['Comedy Fiction', 'Drama', 'Science Fiction'],
  'Health & Fitness': [
    'Alternative Health', 'Fitness', 'Medicine', 'Mental Health', 'Nutrition', 'Sexuality',
  ],
  'Kids & Family': ['Education for Kids', 'Parenting', 'Pets & Animals', 'Stories for Kids'],
  Leisure: [
    'Animation & Manga', 'Automotive', 'Aviation', 'Crafts', 'Games', 'Hobbies', 'Home & Garden',
    'Video Games',
  ],
  Music: ['Music Commentary', 'Music History', 'Music Interviews'],
  News: [
    'Business News', 'Daily News', 'Entertainment News', 'News Commentary', 'Politics',
    'Sports News', 'Tech News',
  ],
  'Religion & Spirituality': [
    'Buddhism', 'Christianity', 'Hinduism', 'Islam', 'Judaism', 'Religion', 'Spirituality',
  ],
  Science: [
    'Astronomy', 'Chemistry', 'Earth Sciences', 'Life Sciences', 'Mathematics', 'Natural Sciences',
    'Nature', 'Physics', 'Social Sciences',
  ],
  'Society & Culture': [
    'Documentary', 'Personal Journals', 'Philosophy', 'Places & Travel', 'Relationships',
  ],
  Sports: [
    'Baseball', 'Basketball', 'Cricket', 'Fantasy Sports', 'Football', 'Golf', 'Hockey', 'Rugby',
    'Running', 'Soccer', 'Swimming', 'Tennis', 'Volleyball', 'Wilderness', 'Wrestling',
  ],
  'TV & Film': ['After Shows', 'Film History', 'Film Interviews', 'Film Reviews', 'TV Reviews'],
};

export const APPLE_CATEGORIES: Category[] = GENRES.flatMap((name) =>
  [null, ...(SUBCATEGORIES[name] ?? [])].map((subcategory) => ({ name, subcategory })),
);

export const labelOf = ({ name, subcategory }: Category) =>
  subcategory ? `${name} › ${subcategory}` : name;

const keyOf = (category: Category) => labelOf(category).toLowerCase().replaceAll(' and ', ' & ');
const APPLE_BY_KEY = new Map(APPLE_CATEGORIES.map((category) => [keyOf(category), category]));

export const isSameCategory = (one: Category, other: Category) => keyOf(one) === keyOf(other);

export const isAppleCategory = (category: Category) => APPLE_BY_KEY.has(keyOf(category));

/** Each once, in Apple's spelling where Apple has it. */
export const tidyCategories = (categories: Category[]) =>
  [...new Map(categories.map((category) => [keyOf(category), category]))].map(
    ([key, category]) => APPLE_BY_KEY.get(key) ?? category,
  );

/** Directories go by the first, so that is always the program's genre. */
export function categoriesOf(genre: string, stored: Category[]): Category[] {
  const main = stored.find(({ name }) => name === genre) ?? { name: genre, subcategory: null };
  return tidyCategories([main, ...stored]);
}

/** An imported subcategory that Apple does not know gives way to its category. */
export const appleCategories = (categories: Category[]) =>
  tidyCategories(
    categories.map((category) =>
      isAppleCategory(category) ? category : { ...category, subcategory: null },
    ),
  );
