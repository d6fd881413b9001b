import type { z } from 'zod';
import { Problem } from './problem.ts';

export const MESSAGES = {
  required: 'This field is required',
  email: 'Please enter a valid email',
  numeric: 'This field can only contain numbers',
  integer: 'This field can only contain integer values',
  maxLength: (count: number) => `You must enter a maximum of ${count} characters`,
  minLength: (count: number) => `You must enter a minimum of ${count} characters`,
  length: 'The length of the entered field is invalid',
  character: (character: string) => `The ${character} character is not allowed`,
  choice: 'Please choose at least one value',
  format: 'Invalid format',
} as const;

const isBlank = (input: unknown) => input === undefined || input === null || input === '';

function messageFor(issue: z.core.$ZodRawIssue): string {
  if (isBlank(issue.input)) {
    return issue.code === 'invalid_value' ? MESSAGES.choice : MESSAGES.required;
  }
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'int') return MESSAGES.integer;
      return issue.expected === 'number' ? MESSAGES.numeric : MESSAGES.format;
    case 'invalid_format':
      return issue.format === 'email' ? MESSAGES.email : MESSAGES.format;
    case 'invalid_value':
      return `Please choose one of: ${issue.values.map(String).join(', ')}`;
    case 'too_small':
      if (issue.origin === 'array') return MESSAGES.choice;
      if (issue.origin !== 'string') return `The lowest value allowed is ${issue.minimum}`;
      return issue.exact ? MESSAGES.length : MESSAGES.minLength(Number(issue.minimum));
    case 'too_big':
      if (issue.origin === 'array') return `Please choose at most ${issue.maximum} values`;
      if (issue.origin !== 'string') return `The highest value allowed is ${issue.maximum}`;
      return issue.exact ? MESSAGES.length : MESSAGES.maxLength(Number(issue.maximum));
    default:
      return MESSAGES.format;
  }
}

/** Parses a request's fields, or refuses with the first fault of each. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input, { error: messageFor });
  if (result.success) return result.data;

  const errors: Record<string, string[]> = {};
  for (const { path, message } of result.error.issues)
    errors[path.join('.') || 'body'] ??= [message];
  const detail = Object.entries(errors).map(([field, messages]) => `${field}: ${messages.join()}.`);
  throw new Problem(422, detail.join(' '), { errors });
}
