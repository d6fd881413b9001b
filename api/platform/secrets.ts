import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from './config.ts';
import { newId } from './ids.ts';

export const newToken = () => randomBytes(32).toString('base64url');

/** A token is 256 random bits, so a fast hash with no key is enough. */
export const hashToken = (token: string) => createHash('sha256').update(token).digest('base64url');

/** For values few enough to guess from a plain hash, such as addresses and six-digit codes. */
export const keyedHash = (secret: string, value: string) =>
  createHmac('sha256', secret).update(value).digest('base64url');

const NONCE_BYTES = 12;
const sealingKey = (secret: string) => createHmac('sha256', secret).update('seal').digest();

/** For text that is stored for a while, and may hold a token. */
export function seal(secret: string, text: string) {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', sealingKey(secret), nonce);
  const sealed = Buffer.concat([cipher.update(text), cipher.final()]);
  return [nonce, sealed, cipher.getAuthTag()].map((part) => part.toString('base64url')).join('.');
}

/** Undefined if the site's key has changed since. */
export function unseal(secret: string, sealed: string) {
  const part = (index: number) => Buffer.from(sealed.split('.')[index] ?? '', 'base64url');
  try {
    const cipher = createDecipheriv('aes-256-gcm', sealingKey(secret), part(0)).setAuthTag(part(2));
    return Buffer.concat([cipher.update(part(1)), cipher.final()]).toString();
  } catch {
    return undefined;
  }
}

const keyPath = ({ dataDir }: Config) => join(dataDir, 'secret.key');

/** This process's key, if it has one. */
export const findSecret = async (config: Config) =>
  config.secretKey || existsSync(keyPath(config)) ? loadSecret(config) : undefined;

/** This process's key, which is made if it has none. */
export async function loadSecret(config: Config): Promise<string> {
  if (config.secretKey) return config.secretKey;
  const path = keyPath(config);
  if (!existsSync(path)) {
    // Linking is atomic and never overwrites, so processes that start together agree on one key.
    const draft = `${path}.${newId()}`;
    await writeFile(draft, newToken(), { mode: 0o600, flush: true });
    await link(draft, path).catch((error: unknown) => {
      if (!existsSync(path)) throw error;
    });
    await rm(draft);
  }
  return (await readFile(path, 'utf8')).trim();
}
