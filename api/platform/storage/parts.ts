export interface Part {
  body: Buffer[];
  sizeBytes: number;
  isLast: boolean;
}

/** Regroups a stream into parts of exactly this size, and a last one that may be smaller. */
export async function* partsOf(
  content: AsyncIterable<Buffer | string>,
  partBytes: number,
): AsyncGenerator<Part> {
  let part: Part = { body: [], sizeBytes: 0, isLast: false };
  for await (const chunk of content) {
    let rest = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    while (rest.length > 0) {
      if (part.sizeBytes === partBytes) {
        yield part;
        part = { body: [], sizeBytes: 0, isLast: false };
      }
      const taken = rest.subarray(0, partBytes - part.sizeBytes);
      part.body.push(taken);
      part.sizeBytes += taken.length;
      rest = rest.subarray(taken.length);
    }
  }
  yield { ...part, isLast: true };
}
