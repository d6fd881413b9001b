import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import type { Concern } from '../schemas.ts';
import { fullStorage, unconfirmedAddress } from './account.ts';
import { drafts, expiringRecordings, failedAudio } from './episodes.ts';
import { failingFeeds, unfinishedMoves, unprovedClaims, unreadyFeeds } from './feeds.ts';
import { hiddenPrograms, stuckRecordings } from './programs.ts';

const SOURCES = [
  unconfirmedAddress,
  hiddenPrograms,
  failedAudio,
  stuckRecordings,
  fullStorage,
  expiringRecordings,
  failingFeeds,
  unfinishedMoves,
  unprovedClaims,
  drafts,
  unreadyFeeds,
];

const URGENCY: Concern['tone'][] = ['error', 'warning', 'info'];

export async function listConcerns(platform: Platform, viewer: Viewer) {
  const concerns: Concern[] = [];
  for (const source of SOURCES) concerns.push(...(await source(platform, viewer)));
  return concerns.sort((one, other) => URGENCY.indexOf(one.tone) - URGENCY.indexOf(other.tone));
}
