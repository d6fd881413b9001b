import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { simpleParser } from 'mailparser';
import { until, type Server } from '../server.ts';

export function outboxOf({ dataDir }: Server) {
  const names = readdirSync(dataDir, { recursive: true, encoding: 'utf8' });
  const messages = names.filter((name) => name.endsWith('.eml'));
  return Promise.all(messages.map((name) => simpleParser(readFileSync(join(dataDir, name)))));
}

/** Waits for the first mail whose subject starts so, and gives the end of its link. */
export async function mailedToken(server: Server, start: string) {
  const { text } = await until(`the mail "${start}"`, async () =>
    (await outboxOf(server)).find(({ subject }) => subject.startsWith(start)),
  );
  return /http\S+/.exec(text)[0].split(/[=/]/).at(-1);
}
