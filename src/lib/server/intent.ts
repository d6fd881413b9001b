// A guest's tap on Like or Follow travels through signing in as the `intent` parameter. Only the
// sign-in form carries it out, so a mere link can never like or follow for a member.
import type { APIContext } from 'astro';
import { ApiError } from '../api/error.ts';
import { isMarkName, saveMark } from '../community/marks.ts';
import { connect } from './visitor.ts';

export function intentOf({ searchParams }: URL) {
  const intent = searchParams.get('intent');
  return isMarkName(intent) && !intent.startsWith('block') ? intent : undefined;
}

export function withIntent(path: string, intent: string | undefined) {
  return intent ? `${path}${path.includes('?') ? '&' : '?'}intent=${intent}` : path;
}

/** A refusal does not spoil the sign-in: the page then shows the button as it was. */
export async function carryOutIntent(context: APIContext, token: string) {
  const intent = intentOf(context.url);
  if (!intent) return;
  await saveMark(connect(context, token), intent, true).catch((error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
  });
}
