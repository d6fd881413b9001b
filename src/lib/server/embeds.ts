import { ApiError } from '../api/error.ts';

/** The players that other sites frame. They show what a guest sees, to everyone. */
export const isEmbed = (routePattern: string) => routePattern.startsWith('/embed/');

/** The site's own not-found page cannot be framed, so an embed says it in its own way. */
export const unlessMissing = <Found>(finding: Promise<Found>) =>
  finding.catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  });
