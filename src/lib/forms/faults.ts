// The one form pattern: the API validates, and a form shows each message beside its field.
import { ApiError } from '../api/error.ts';

export interface Faults {
  fields: Record<string, string>;
  /** What belongs to no field on the form. */
  message?: string;
}

export function faultsOf(error: unknown, fieldNames: string[]): Faults {
  if (!(error instanceof ApiError)) throw error;
  const entries = Object.entries(error.fields).map(
    ([name, [message = '']]) => [name, message] as const,
  );
  const elsewhere = entries.find(([name]) => !fieldNames.includes(name));
  return {
    fields: Object.fromEntries(entries.filter(([name]) => fieldNames.includes(name))),
    message: entries.length === 0 ? error.message : elsewhere?.[1],
  };
}
