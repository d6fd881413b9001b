import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../tests/support/api.ts';
import { describeSetting, readNewSettings } from './new-settings.ts';

test('a move takes only its own settings, from words and a file, and prints no password', async () => {
  const file = join(await scratchFolder(), 'next.env');
  await writeFile(file, '\ufeffS3_SECRET_KEY="hush"\r\nPORT=80\r\nS3_REGION=north\r\n');
  const words = ['DATABASE_URL=postgres://sky:p@ss@db/sky?sslmode=require', 'S3_REGION='];

  expect(
    Object.entries(await readNewSettings(words, file))
      .map(describeSetting)
      .sort(),
  ).toEqual([
    '  DATABASE_URL=postgres://sky:***@db/sky?sslmode=require',
    '  S3_REGION (remove it)',
    '  S3_SECRET_KEY=***',
  ]);
  await expect(readNewSettings(['postgres://db/sky'], undefined)).rejects.toThrow('NAME=value');
  await expect(readNewSettings([], undefined)).rejects.toThrow('Say where to');
});
