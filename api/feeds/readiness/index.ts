// Whether Apple Podcasts and Spotify would take the feed. A failure stops one of them.
import { check, isPublicHttps, type Check } from '../../platform/checklist.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import type { Program } from '../../programs/index.ts';
import { categoriesOf, isAppleCategory, labelOf } from '../categories.ts';
import { loadFeedDetails, type FeedDetails } from '../details.ts';
import { findRedirect, isHidden } from '../redirect.ts';
import { fitsDescription } from '../rss/common.ts';
import { publishedEmail, requireOwnFeed } from '../settings.ts';
import { checkAudio, checkFirstEpisode, checkNumbering } from './episodes.ts';

const URGENCY: Check['state'][] = ['failed', 'todo', 'warning', 'passed'];

async function checkReach({ db, config }: Platform, { id }: Program, { blocked }: FeedDetails) {
  const [hidden, redirect] = [await isHidden(db, id), await findRedirect(db, id)];
  return [
    check('address', 'A public https address', {
      failed:
        !isPublicHttps(config.siteUrl) &&
        `Directories cannot reach ${config.siteUrl}. An admin must set SITE_URL to the site's public https address.`,
    }),
    check('public', 'A feed that is open to directories', {
      failed:
        (hidden && 'The program is not public, so its feed does not answer. Ask an admin why.') ||
        (redirect &&
          `The feed redirects to ${redirect.feed_url}. Submit that address, or undo the move.`) ||
        (blocked && 'Turn off “Keep the show out of directories” in the feed settings.'),
    }),
  ];
}

function checkShow(program: Program, details: FeedDetails) {
  const unknown = categoriesOf(program.genre, details.categories).find(
    (category) => !isAppleCategory(category),
  );
  return [
    check('description', 'A description', {
      failed: !program.description && 'Say what the show is about, under “Edit program”.',
      warning:
        !fitsDescription(program.description) &&
        'Apple takes 4,000 bytes, so the feed cuts yours short. Shorten it under “Edit program”.',
    }),
    check('art', 'Cover art of your own', {
      warning:
        program.cover.generated &&
        'The generated cover has the right size, but does not name the show. Upload a square picture of 1400 px or more under “Edit program”.',
    }),
    check('category', "A category from Apple's list", {
      warning:
        unknown &&
        `Apple has no “${labelOf(unknown)}”, so the feed says only “${unknown.name}”. Choose another in the feed settings.`,
    }),
    check('author', 'An author', {
      warning:
        !program.author &&
        !program.owner &&
        "The site's name stands in for one. Give an author in the feed settings.",
    }),
  ];
}

/** What needs attention comes first. A caller that wants only failures can skip the audio. */
export async function checkReadiness(
  platform: Platform,
  viewer: Viewer,
  id: string,
  { skipsAudio = false } = {},
) {
  const { db } = platform;
  const program = await requireOwnFeed(platform, viewer, id);
  const details = await loadFeedDetails(db, id);
  const email = await publishedEmail(db, program, details);
  const checks = [
    ...(await checkReach(platform, program, details)),
    ...checkShow(program, details),
    await checkFirstEpisode(db, id),
    ...(skipsAudio ? [] : await checkAudio(db, id)),
    ...(details.show_type === 'serial' ? [await checkNumbering(db, id)] : []),
    check('email', 'An e-mail address for Spotify', {
      warning:
        !email &&
        'Spotify mails a code to the address in the feed. Publish one in the feed settings until you have the code. Apple needs none.',
    }),
  ];
  return checks.toSorted((one, other) => URGENCY.indexOf(one.state) - URGENCY.indexOf(other.state));
}
