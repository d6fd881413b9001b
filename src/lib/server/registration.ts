import type { AstroGlobal } from 'astro';
import { nextPath } from './next-path.ts';

/** The token of an admin's link, or of the team invitation that the visitor is on the way to. */
export const invitationOf = (url: URL) =>
  url.searchParams.get('invitation') || /^\/invitations\/([\w-]+)/.exec(nextPath(url))?.[1];

export async function mayRegister({ locals: { api, site }, url }: AstroGlobal) {
  if (site.registration_open) return true;
  const invitation = invitationOf(url);
  return invitation !== undefined && (await api.account.checkToken('register', invitation));
}
