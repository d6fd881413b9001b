// Likes, follows and blocks, for a form that no island has taken over.
import type { APIRoute } from 'astro';
import { ApiError } from '../lib/api/error.ts';
import { isMarkName, saveMark } from '../lib/community/marks.ts';
import { nextPath } from '../lib/server/next-path.ts';

export const POST: APIRoute = async ({ locals, url, redirect }) => {
  const { mark, on } = locals.posted ?? {};
  if (!isMarkName(mark)) throw new ApiError(400, { detail: 'The form does not say what to do.' });
  await saveMark(locals.api, mark, on === 'true');
  return redirect(nextPath(url), 303);
};

/** Where someone arrives whose login had ended when they tapped. */
export const GET: APIRoute = ({ url, redirect }) => redirect(nextPath(url));
