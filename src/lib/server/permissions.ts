import { ApiError } from '../api/error.ts';

/** Shows the 403 page in place of a form that the API would refuse anyway. */
export function requirePermitted(permitted: boolean, whom = "the program's team") {
  if (!permitted) throw new ApiError(403, { detail: `This page is for ${whom}.` });
}
