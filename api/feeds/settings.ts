import type { Database } from '../platform/database/index.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import {
  authorizeEdit,
  getProgram,
  requireProgramPermission,
  type Program,
} from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import {
  categoriesOf,
  isAppleCategory,
  isSameCategory,
  labelOf,
  tidyCategories,
  type Category,
} from './categories.ts';
import { changeFeedDetails, loadFeedDetails, type FeedDetails } from './details.ts';
import type { FeedSettings, SettingsChanges } from './schemas.ts';

const MAX_CATEGORIES = 3;

/** The program, if its feed is made here and the viewer is its owner or an admin. */
export async function requireOwnFeed(platform: Platform, viewer: Viewer, id: string) {
  const { kind } = await requireProgramPermission(platform.db, viewer, id, 'edit');
  if (kind === 'podcast') {
    throw new Problem(409, 'This show is hosted elsewhere. Do this at its host, or move it here.');
  }
  return getProgram(platform, viewer, id);
}

async function accountEmail(db: Database, { owner }: Program) {
  if (!owner) return undefined;
  const account = db.selectFrom('users').select('email').where('id', '=', owner.id);
  return (await account.executeTakeFirst())?.email;
}

/** A mirror publishes none: whoever got its mail could claim our copy of the feed in a directory. */
export async function publishedEmail(db: Database, program: Program, details: FeedDetails) {
  if (!details.publishes_email || program.kind === 'podcast') return undefined;
  return details.owner_email ?? (await accountEmail(db, program));
}

export async function getSettings(
  platform: Platform,
  viewer: Viewer,
  id: string,
): Promise<FeedSettings> {
  const program = await requireOwnFeed(platform, viewer, id);
  const details = await loadFeedDetails(platform.db, id);
  return {
    ...details,
    categories: categoriesOf(program.genre, details.categories),
    author: program.author,
    website: program.website,
    account_email: (await accountEmail(platform.db, program)) ?? null,
  };
}

/** What an imported feed brought may stay, even if it could not be chosen today. */
function requireCategories(chosen: Category[], current: Category[]) {
  const categories = tidyCategories(chosen);
  const unknown = categories.find(
    (category) =>
      !isAppleCategory(category) && !current.some((had) => isSameCategory(had, category)),
  );
  if (unknown) throw invalid('categories', `Apple has no category "${labelOf(unknown)}".`);
  if (categories.length > Math.max(MAX_CATEGORIES, current.length)) {
    throw invalid('categories', `Choose at most ${MAX_CATEGORIES} categories.`);
  }
  return categories;
}

/** A bare first category is only the genre. Stored, it would linger once the genre is changed. */
const beyondGenre = (categories: Category[]) =>
  categories.filter(
    ({ name, subcategory }, index) =>
      index > 0 || subcategory || categories.slice(1).some((other) => other.name === name),
  );

export async function changeSettings(
  platform: Platform,
  viewer: Viewer,
  id: string,
  { author, website, categories: chosen, ...details }: SettingsChanges,
) {
  const current = await getSettings(platform, viewer, id);
  const categories = chosen && requireCategories(chosen, current.categories);
  await changeContent(platform.db, async (trx) => {
    await authorizeEdit(trx, viewer, id, 'Feed settings');
    await trx
      .updateTable('programs')
      .set({ author, website, genre: categories?.[0]?.name, updated_at: Date.now() })
      .where('id', '=', id)
      .execute();
    await changeFeedDetails(trx, id, {
      ...details,
      ...(categories && { categories: beyondGenre(categories) }),
    });
  });
  return getSettings(platform, viewer, id);
}
