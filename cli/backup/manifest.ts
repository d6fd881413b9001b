// The manifest vouches for the tables, the secret and the list of files, and that list for each file.
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { StartError } from '../../api/platform/config.ts';
import { writePrivately } from './checksum.ts';
import { readJsonLines } from './json-lines.ts';
import { AREAS } from './site.ts';

export const FORMAT = 1;
export const MANIFEST = 'manifest.json';
export const FILE_LIST = 'files.jsonl.gz';
export const SECRET = 'secret.key';
export const tablePath = (name: string) => `database/${name}.jsonl.gz`;

/** Whether the key stays inside any folder that it is joined to, on any system. */
export const isSafeKey = (key: string) =>
  key.split('/').every((part) => !/^[. ]*$|[\\:\0]/.test(part));

const count = z.int().min(0);
const checksum = z.object({ bytes: count, sha256: z.hash('sha256') });

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  migration: z.string(),
  created_at: z.iso.datetime(),
  database_bytes: count,
  secret: checksum,
  files: checksum.extend({ count, total_bytes: count }),
  tables: z.array(
    checksum.extend({ name: z.string().regex(/^\w+$/), columns: z.array(z.string()), rows: count }),
  ),
});

const entrySchema = checksum.extend({
  area: z.enum(AREAS),
  key: z.string().refine(isSafeKey),
  modified_at: z.number(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type FileEntry = z.infer<typeof entrySchema>;

export interface Backup {
  folder: string;
  manifest: Manifest;
}

export const damaged = (folder: string, fault: string) =>
  new StartError(`The backup ${folder} is damaged: ${fault}`);

export const fromNewerRelease = (folder: string, version: string) =>
  new StartError(
    `The backup ${folder} is from a newer release of Skywave (${version}). Install that one or a later one.`,
  );

/** Parsing puts the fields in one order, so the seal does not depend on how the file is laid out. */
const sealOf = (manifest: Manifest) =>
  hash('sha256', JSON.stringify(manifestSchema.parse(manifest)));

export const writeManifest = ({ folder, manifest }: Backup) =>
  writePrivately(join(folder, MANIFEST), [
    `${JSON.stringify({ ...manifest, sha256: sealOf(manifest) }, null, 2)}\n`,
  ]);

export async function readBackup(folder: string): Promise<Backup> {
  const text = new TextDecoder().decode(await readFile(join(folder, MANIFEST)));
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(folder, `${MANIFEST} is cut off, or is not JSON in UTF-8.`);
  }
  const newer = z.object({ format: z.int().gt(FORMAT), version: z.string() }).safeParse(json);
  if (newer.success) throw fromNewerRelease(folder, newer.data.version);

  const { data, error } = manifestSchema.extend({ sha256: z.string() }).safeParse(json);
  if (error) {
    const field = error.issues[0]?.path.join('.');
    throw damaged(folder, `${MANIFEST} has no valid ${field ? `"${field}"` : 'content'}.`);
  }
  const { sha256, ...manifest } = data;
  if (sha256 !== sealOf(manifest)) throw damaged(folder, `${MANIFEST} has been changed.`);
  return { folder, manifest };
}

export async function* readFileList({ folder }: Backup): AsyncGenerator<FileEntry> {
  for await (const line of readJsonLines(join(folder, FILE_LIST))) {
    const { data } = entrySchema.safeParse(line);
    if (!data) throw damaged(folder, `${FILE_LIST} has the bad entry ${JSON.stringify(line)}.`);
    yield data;
  }
}
