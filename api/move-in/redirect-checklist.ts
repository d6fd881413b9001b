import { failed, isPublicHttps, passed, todo, warning, type Check } from '../platform/checklist.ts';
import { episodeCount } from '../podcasts/index.ts';
import type { OldAddress } from './old-address.ts';

const SET_REDIRECT = "In your old host's settings, set a permanent (301) redirect to the new feed.";

export function siteCheck(siteUrl: string): Check {
  if (isPublicHttps(siteUrl)) return passed('site', 'This site has a public https address');
  return warning(
    'site',
    'This site has no public https address',
    `Podcast apps cannot rely on ${siteUrl}. Do not redirect the old feed until the admin has ` +
      'set SITE_URL to a public https address.',
  );
}

function redirectCheck(old: OldAddress | undefined, hasMoved: boolean): Check {
  const id = 'redirect';
  if (!old)
    return todo(id, 'Redirect the old feed', SET_REDIRECT + (hasMoved ? '' : ' Cut over first.'));
  if (old.fault) return failed(id, 'The old address does not lead here', old.fault);
  return {
    permanent: passed(id, 'The old address redirects here for good'),
    temporary: warning(id, 'The redirect is temporary, so apps keep the old address', SET_REDIRECT),
    announced: warning(
      id,
      'The old feed names the new one, which not all apps follow',
      SET_REDIRECT,
    ),
    none: todo(id, 'The old address does not redirect yet', SET_REDIRECT),
  }[old.pointer];
}

interface Facts {
  siteUrl: string;
  isPublic: boolean;
  hasMoved: boolean;
  outsideCount: number;
  old: OldAddress | undefined;
}

export function redirectChecklist({ siteUrl, isPublic, hasMoved, outsideCount, old }: Facts) {
  return [
    siteCheck(siteUrl),
    isPublic
      ? passed('public', 'The program is public')
      : failed('public', 'The program is not public', 'Apps cannot read its feed. Ask the admin.'),
    outsideCount === 0
      ? passed('audio', 'All audio is stored here')
      : todo(
          'audio',
          `Copy the audio of ${episodeCount(outsideCount)}`,
          'What is not copied goes silent when the old account closes.',
        ),
    hasMoved
      ? passed('cut-over', 'The show is hosted here')
      : todo(
          'cut-over',
          'Cut over',
          'From then on, you publish here and the old feed is not read.',
        ),
    redirectCheck(old, hasMoved),
    todo(
      'wait',
      'Keep the old account for four weeks',
      'Each app learns the new address only when it next asks the old one.',
    ),
  ];
}
