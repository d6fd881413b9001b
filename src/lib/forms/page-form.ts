import type { AstroGlobal } from 'astro';
import { ApiError } from '../api/error.ts';
import { faultsOf, type Faults } from './faults.ts';

export interface PageForm extends Faults {
  values: Record<string, string>;
  succeeded: boolean;
}

/** Sends the page's posted fields, if any, to the API, and gives the state to render the form in. */
export async function submitPageForm(
  { locals, response }: AstroGlobal,
  send: (values: Record<string, string>) => Promise<unknown>,
): Promise<PageForm> {
  const values = locals.posted;
  if (!values) return { values: {}, fields: {}, succeeded: false };
  try {
    await send(values);
    return { values, fields: {}, succeeded: true };
  } catch (error) {
    // A 401 page would need a challenge header, and 500 would swap the form for the error page.
    response.status = error instanceof ApiError && error.status === 429 ? 429 : 422;
    return { values, ...faultsOf(error, Object.keys(values)), succeeded: false };
  }
}
