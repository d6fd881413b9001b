import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSite } from '../../tests/support/api.ts';
import { adoptKey } from './key-check.ts';

const OTHER_KEY = 'another key, long enough to be accepted';

test('a process with another key or none is refused, until the key is changed on purpose', async () => {
  const { settings, config, db } = await openSite();
  await expect(openSite({ ...settings, SECRET_KEY: OTHER_KEY })).rejects.toThrow(
    "SECRET_KEY is not the key of this site's database.",
  );

  const file = join(config.dataDir, 'secret.key');
  const SECRET_KEY = readFileSync(file, 'utf8');
  rmSync(file);
  await expect(openSite(settings)).rejects.toThrow(
    'SECRET_KEY is not set, and DATA_DIR has no key.',
  );
  expect(existsSync(file)).toBe(false);
  await openSite({ ...settings, SECRET_KEY });

  expect(await adoptKey(db, { ...config, secretKey: SECRET_KEY })).toBe(false);
  expect(await adoptKey(db, { ...config, secretKey: OTHER_KEY })).toBe(true);
  await openSite({ ...settings, SECRET_KEY: OTHER_KEY });
  await expect(openSite({ ...settings, SECRET_KEY })).rejects.toThrow('skywave change-key');
});
