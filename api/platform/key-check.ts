// Processes with different keys would each keep their own rate limits and reject the others' codes.
import { StartError, type Config } from './config.ts';
import { hasTable } from './database/dialect.ts';
import type { Database } from './database/index.ts';
import { findSecret, keyedHash, loadSecret } from './secrets.ts';

const fingerprintOf = (secret: string) => keyedHash(secret, 'fingerprint of the key');

const REMEDY =
  'Every process of a site needs the same key: set SECRET_KEY to the one that the others have, ' +
  'or to what is in their secret.key. If the key is lost or must change, run `skywave change-key`.';

/** For commands that change nothing, since `requireSiteKey` would record one. */
export const hasKeyOnRecord = async (db: Database) =>
  (await hasTable(db, 'secret_key')) &&
  (await db.selectFrom('secret_key').select('id').executeTakeFirst()) !== undefined;

/** Gives the site's key. The first process to start records which one that is. */
export async function requireSiteKey(db: Database, config: Config): Promise<string> {
  const recorded = db.selectFrom('secret_key').select('fingerprint');
  const known = await recorded.executeTakeFirst();
  const secret = await (known ? findSecret : loadSecret)(config);
  if (!secret) throw new StartError(`SECRET_KEY is not set, and DATA_DIR has no key. ${REMEDY}`);

  if (!known) {
    await db
      .insertInto('secret_key')
      .values({ id: 1, fingerprint: fingerprintOf(secret) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const { fingerprint } = known ?? (await recorded.executeTakeFirstOrThrow());
  if (fingerprint === fingerprintOf(secret)) return secret;
  const source = config.secretKey ? 'SECRET_KEY' : 'The secret.key in DATA_DIR';
  throw new StartError(`${source} is not the key of this site's database. ${REMEDY}`);
}

/** Makes this process's key the site's. False if it already was. */
export async function adoptKey(db: Database, config: Config): Promise<boolean> {
  const fingerprint = fingerprintOf(await loadSecret(config));
  return db.transaction().execute(async (trx) => {
    const known = await trx.deleteFrom('secret_key').returning('fingerprint').executeTakeFirst();
    await trx.insertInto('secret_key').values({ id: 1, fingerprint }).execute();
    return known?.fingerprint !== fingerprint;
  });
}
