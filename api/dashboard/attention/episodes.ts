import { sql } from 'kysely';
import { nameSome } from '../../platform/checklist.ts';
import { quote } from '../../platform/quote.ts';
import { DAY_MS } from '../../platform/units.ts';
import { failedProcessing } from '../../processing/index.ts';
import { ownEpisodes } from '../own.ts';
import { MAX_OF_A_KIND, type Source } from './source.ts';

const EXPIRY_NOTICE_MS = 7 * DAY_MS;
const NAMED_DRAFTS = 2;

export const failedAudio: Source = async ({ db }, viewer) => {
  const episodes = await ownEpisodes(db, viewer)
    .select(['episodes.id', 'episodes.title'])
    .where('episodes.id', 'in', failedProcessing(db))
    .orderBy('episodes.created_at', 'desc')
    .limit(MAX_OF_A_KIND)
    .execute();
  return episodes.map(({ id, title }) => ({
    kind: 'failed-audio',
    tone: 'error',
    title: `The audio of ${quote(title)} could not be processed`,
    detail: 'See why, then try again or replace the file.',
    fix: { label: 'Fix audio', path: `/episodes/${id}/edit/audio` },
  }));
};

export const expiringRecordings: Source = async ({ db }, viewer) => {
  const expiresAt = sql<number>`episodes.created_at + expire_days * cast(${DAY_MS} as bigint)`;
  const episodes = await ownEpisodes(db, viewer)
    .innerJoin('recording_settings', 'recording_settings.program_id', 'episodes.program_id')
    .select(['episodes.id', 'episodes.title', expiresAt.as('expires_at')])
    .where('episodes.status', '=', 'draft')
    .where('episodes.can_expire', '=', 1)
    .where(expiresAt, '<', Date.now() + EXPIRY_NOTICE_MS)
    .orderBy('expires_at')
    .limit(MAX_OF_A_KIND)
    .execute();
  return episodes.map(({ id, title, expires_at }) => {
    const days = Math.ceil((expires_at - Date.now()) / DAY_MS);
    return {
      kind: 'expiring-recording',
      tone: 'warning',
      title: `The recording ${quote(title)} expires within ${days > 1 ? `${days} days` : 'a day'}`,
      detail: 'It is deleted then, unless you publish or schedule it.',
      fix: { label: 'Review it', path: `/episodes/${id}/edit` },
    };
  });
};

export const drafts: Source = async ({ db }, viewer) => {
  const episodes = await ownEpisodes(db, viewer)
    .select('episodes.title')
    .where('episodes.status', '=', 'draft')
    .orderBy('episodes.created_at', 'desc')
    .execute();
  if (episodes.length === 0) return [];
  const titles = episodes.map(({ title }) => title);
  return [
    {
      kind: 'drafts',
      tone: 'info',
      title: titles.length === 1 ? '1 draft is waiting' : `${titles.length} drafts are waiting`,
      detail: `Listeners cannot hear ${nameSome(titles, NAMED_DRAFTS)}.`,
      fix: { label: 'Review drafts', path: '/dashboard/episodes?status=draft' },
    },
  ];
};
