import type { Api } from '../api/calls.ts';
import { ApiError, messageOf } from '../api/error.ts';
import { parseStartTime } from '../player/time-link.ts';

/** Sends a comment form's fields, from the island or, with no script, from the page. */
export async function sendComment(
  api: Pick<Api, 'community'>,
  episode_id: string,
  fields: Partial<Record<string, string>>,
) {
  const { body, parent_id, moment = '' } = fields;
  const at_seconds = parseStartTime(moment.trim());
  if (moment.trim() && at_seconds === undefined) {
    throw new ApiError(422, { detail: 'Give the moment as minutes and seconds, such as 12:34.' });
  }
  return await api.community.comment({ episode_id, body, parent_id, at_seconds });
}

export function commentFault(error: unknown): string {
  // Signing in here would load another page, and lose the text.
  if (error instanceof ApiError && error.status === 401)
    return 'You are signed out. Sign in in a new tab, then try again here.';
  return messageOf(error);
}

export const threadPath = (episodeId: string, threadId?: string) =>
  `/episodes/${episodeId}/comments${threadId ? `?thread=${threadId}` : ''}`;
