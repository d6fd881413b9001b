import type { APIRoute } from 'astro';
import { forgetLogin } from '../lib/server/visitor.ts';

export const POST: APIRoute = async (context) => {
  // A failure is only logged: this browser is signed out either way.
  await context.locals.api.account.logOut().catch((error: unknown) => {
    context.locals.logError(error, 'A login could not be ended');
    forgetLogin(context);
  });
  return context.redirect('/login', 303);
};

/** A link must never sign anyone out. */
export const GET: APIRoute = ({ redirect }) => redirect('/');
