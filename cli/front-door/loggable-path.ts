import { unescape } from 'node:querystring';
import { withoutTokens } from '../../api/platform/redaction.ts';

const MAX_LENGTH = 300;
const AFTER_LINK_NAME = /((?:reset-password|invitations|verify-podcast)[/\\]).*/is;

/** The path with nothing in it that could be a token, however a mail program has mangled the link. */
export function loggablePath(path: string) {
  const decoded = path.includes('%') ? unescape(path) : path;
  return withoutTokens(decoded.replace(AFTER_LINK_NAME, '$1…')).slice(0, MAX_LENGTH);
}
