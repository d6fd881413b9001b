import { failed, passed, warning } from '../platform/checklist.ts';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { episodeCount } from '../podcasts/index.ts';
import { feedUrl, isPublic } from '../programs/index.ts';
import type { OldAddress } from './old-address.ts';
import { assetsOf, countCopies, findMove, requireSource } from './queries.ts';
import { redirectChecklist } from './redirect-checklist.ts';
import type { Comparison, MoveIn } from './schemas.ts';

const MAX_REMARKS = 50;

async function listRemarks(db: Database, programId: string): Promise<MoveIn['remarks']> {
  const rows = await db
    .selectFrom('move_in_copies as copy')
    .innerJoin('episodes', 'episodes.id', 'copy.episode_id')
    .select(['episode_id', 'title', 'state', 'fault', 'note', 'due_at'])
    .where('copy.program_id', '=', programId)
    .where((eb) => eb.or([eb('fault', 'is not', null), eb('note', 'is not', null)]))
    .orderBy((eb) => eb('state', '=', 'failed'), 'desc')
    .orderBy((eb) => eb('fault', 'is', null))
    .orderBy('sort_at', 'desc')
    .orderBy('episodes.id', 'desc')
    .limit(MAX_REMARKS)
    .execute();
  return rows.map(({ fault, note, due_at, ...row }) => ({
    ...row,
    message: [fault, note].filter(Boolean).join(' '),
    retry_at: row.state === 'waiting' && fault ? isoTime(due_at) : null,
  }));
}

/** Adds what needs no reading of the feed, and so is always current. */
function withCopyChecks(comparison: Comparison, outside: number, lackingExtras: number) {
  const advice = 'The list of episodes above says why.';
  const checks = [
    ...comparison.checks,
    outside === 0
      ? passed('audio', 'All audio is copied')
      : failed('audio', `Audio still at the old host: ${episodeCount(outside)}`, advice),
    lackingExtras === 0
      ? passed('extras', 'No picture, chapters file or transcript failed')
      : warning(
          'extras',
          `Art, chapters or transcripts missing: ${episodeCount(lackingExtras)}`,
          advice,
        ),
  ];
  return { ...comparison, checks };
}

export async function describeMove({ db, config }: Platform, programId: string): Promise<MoveIn> {
  const { feed_url } = await requireSource(db, programId);
  const move = await findMove(db, programId);
  const { lackingExtras, ...episodes } = await countCopies(db, programId);
  const { bytes } = await assetsOf(db, programId)
    .select((eb) => eb.fn.sum<number | null>('size_bytes').as('bytes'))
    .executeTakeFirstOrThrow();
  const shown = await db
    .selectFrom('programs')
    .select('id')
    .where('id', '=', programId)
    .where(isPublic)
    .executeTakeFirst();
  const movedAt = move?.moved_at ?? null;
  const openState = episodes.waiting > 0 ? 'copying' : 'copied';

  return {
    state: movedAt === null ? (move ? openState : 'not-started') : 'moved',
    old_feed_url: feed_url,
    new_feed_url: feedUrl(config.siteUrl, programId),
    episodes,
    copied_bytes: bytes ?? 0,
    remarks: await listRemarks(db, programId),
    comparison: move?.comparison
      ? withCopyChecks(JSON.parse(move.comparison) as Comparison, episodes.outside, lackingExtras)
      : null,
    redirect_checklist: redirectChecklist({
      siteUrl: config.siteUrl,
      isPublic: Boolean(shown),
      hasMoved: movedAt !== null,
      outsideCount: episodes.outside,
      old: move?.redirect ? (JSON.parse(move.redirect) as OldAddress) : undefined,
    }),
    moved_at: movedAt === null ? null : isoTime(movedAt),
  };
}
