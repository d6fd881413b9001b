import { STATUS_CODES } from 'node:http';
import { z } from '@hono/zod-openapi';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    errors: z.record(z.string(), z.array(z.string())).optional(),
    request_id: z
      .string()
      .optional()
      .describe('With a status of 500 or more: its name in the log.'),
  })
  .openapi('Problem');

export type ProblemDocument = z.infer<typeof problemSchema>;

interface Extras {
  errors?: ProblemDocument['errors'];
  headers?: Record<string, string>;
}

/** A refusal that the caller can act on, answered as an RFC 9457 problem document. */
export class Problem extends Error {
  readonly status: number;
  readonly extras: Extras;

  constructor(status: number, detail: string, extras: Extras = {}) {
    super(detail);
    this.status = status;
    this.extras = extras;
  }

  toDocument(): ProblemDocument {
    const { status, message: detail, extras } = this;
    const title = STATUS_CODES[status] ?? 'Error';
    return { type: 'about:blank', title, status, detail, errors: extras.errors };
  }

  toResponse(): Response {
    return new Response(JSON.stringify(this.toDocument()), {
      status: this.status,
      headers: {
        'content-type': 'application/problem+json',
        'cache-control': 'no-store',
        ...(this.status === 503 && { 'retry-after': '5' }),
        ...this.extras.headers,
      },
    });
  }
}

export const notFound = (thing: string) =>
  new Problem(404, `This ${thing} does not exist, or is not yours to see.`);

/** A refusal that a form shows beside the field. */
export const invalid = (field: string, message: string, status = 422) =>
  new Problem(status, message, { errors: { [field]: [message] } });
