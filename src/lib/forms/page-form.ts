import type { AstroGlobal } from 'astro';
import { ApiError } from '../api/error.ts';
import { faultsOf, type Faults } from './faults.ts';

export interface PageForm<Result = unknown> extends Faults {
  values: Record<string, string>;
  succeeded: boolean;
  /** What the API answered, if it succeeded. */
  result?: Result;
}

export interface FieldProps {
  form: PageForm;
  name: string;
  label: string;
  hint?: string;
}

/** What ties a control to its label, hint and message. */
export const controlAttributes = ({ form, name, hint }: FieldProps) => ({
  id: name,
  name,
  'aria-invalid': form.fields[name] ? ('true' as const) : undefined,
  'aria-describedby': `${hint ? `${name}-hint ` : ''}${name}-verdict`,
});

export const blankForm = (): PageForm<never> => ({ values: {}, fields: {}, succeeded: false });

/** Sends the page's posted fields, if any, to the API, and gives the state to render the form in. */
export async function submitPageForm<Result>(
  { locals, response }: AstroGlobal,
  send: (values: Record<string, string>) => Promise<Result>,
): Promise<PageForm<Result>> {
  const values = locals.posted;
  if (!values) return blankForm();
  try {
    return { values, fields: {}, succeeded: true, result: await send(values) };
  } catch (error) {
    // A 401 page would need a challenge header, and 500 would swap the form for the error page.
    response.status = error instanceof ApiError && error.status === 429 ? 429 : 422;
    return { values, ...faultsOf(error, Object.keys(values)), succeeded: false };
  }
}
