// What an admin reads of a job. Its payload is never shown, only what the payload points at.
import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { withoutAddressKeys } from '../platform/redaction.ts';

const MAX_REASON_LENGTH = 600;

/** By kind, or else by the feature before the dot. */
const TITLES: Record<string, string> = {
  'accounts.send-verification': 'Mailing a link to confirm an address',
  'accounts.send-password-reset': 'Mailing a link to reset a password',
  'accounts.send-address-link': 'Mailing a link to change an address',
  'accounts.send-notice': 'Mailing a security notice',
  'admin.send-standing': 'Mailing a member about their account',
  'audit.send-removal': 'Mailing an author about a removal',
  'clean-up.expire': 'Clearing out failed jobs and old mail',
  'clean-up.purge': 'Deleting files from the trash',
  'clean-up.sweep': 'Comparing storage with the database',
  'episodes.cut-transcript': 'Cutting a transcript to match its audio',
  'episodes.publish-scheduled': 'Publishing scheduled episodes',
  'move-in.copy': 'Copying a show that moves in',
  'podcasts.send-claim-link': 'Mailing a link to claim a podcast',
  'podcasts.import': 'Importing a list of podcasts',
  'podcasts.refresh': 'Refreshing podcasts',
  'podcasts.copy-extras': "Copying a podcast's chapters and transcripts",
  'programs.finish-removal': 'Deleting a large program',
  'recordings.process': 'Making an episode of a recording',
  analytics: "Forgetting a past day's listeners",
  'move-in': 'Checking a show that moves in',
  notifications: 'Sending notifications',
  operations: 'Removing an old logo',
  processing: "Processing an episode's audio",
  push: 'Sending push messages',
  recordings: 'Looking after recordings',
  search: 'Updating the search index',
};

export function titleOf(kind: string) {
  const [feature = '', task] = kind.split('.');
  if (task === 'sweep' && !TITLES[kind]) return `Clearing out old data (${feature})`;
  return TITLES[kind] ?? TITLES[feature] ?? `Background work (${kind})`;
}

export const reasonOf = (error: string) =>
  withoutAddressKeys(error.replace(/^\w*Error: /, '')).slice(0, MAX_REASON_LENGTH);

const pointersSchema = z
  .object({ episodeId: z.string(), programId: z.string(), userId: z.string() })
  .partial()
  .catch({});

/** Gives a look-up of the episode, program or member that each of these payloads is about. */
export async function subjectsOf(db: Database, payloads: string[]) {
  function idIn(payload: string) {
    const { episodeId, programId, userId } = pointersSchema.parse(JSON.parse(payload));
    return episodeId ?? programId ?? userId ?? '';
  }
  const ids = ['', ...payloads.map(idIn)];
  const found = {
    episodes: db.selectFrom('episodes').select(['id', 'title']).where('id', 'in', ids),
    programs: db.selectFrom('programs').select(['id', 'title']).where('id', 'in', ids),
    users: db.selectFrom('users').select(['id', 'name as title']).where('id', 'in', ids),
  };
  const subjects = new Map<string, { title: string; path: string }>();
  for (const [folder, query] of Object.entries(found)) {
    for (const { id, title } of await query.execute()) {
      subjects.set(id, { title, path: `/${folder}/${id}` });
    }
  }
  return (payload: string) => subjects.get(idIn(payload)) ?? null;
}
