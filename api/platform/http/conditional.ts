export interface Validators {
  etag: string;
  modifiedAt?: number;
}

/** As much of a request as deciding on its answer needs. */
export interface Asking {
  headers: Pick<Headers, 'get'>;
}

export const httpDate = (epochMs: number) => new Date(epochMs).toUTCString();

const strong = (tag: string) => tag.trim().replace(/^W\//, '');

/** Whether the client's copy is current. If-None-Match overrules the date (RFC 9110, 13.2.2). */
export function isNotModified({ headers }: Asking, { etag, modifiedAt }: Validators): boolean {
  const tags = headers.get('if-none-match');
  if (tags) return tags === '*' || tags.split(',').map(strong).includes(strong(etag));

  const since = headers.get('if-modified-since');
  if (!since || modifiedAt === undefined) return false;
  return Date.parse(since) >= Date.parse(httpDate(modifiedAt));
}
