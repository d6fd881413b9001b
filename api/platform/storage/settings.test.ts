import { expect, test } from 'vitest';
import { parseConfig } from '../config.ts';

const S3 = { S3_URL: 'https://s3.example.org/radio', S3_ACCESS_KEY: 'id', S3_SECRET_KEY: 'secret' };

test.each([
  ['https://s3.example.org/radio/', 'https://s3.example.org', ''],
  ['http://127.0.0.1:8333/radio/sites/one', 'http://127.0.0.1:8333', 'sites/one/'],
])('%s names a store, a bucket and a prefix', (S3_URL, endpoint, prefix) => {
  expect(parseConfig({ ...S3, S3_URL }).s3).toMatchObject({ endpoint, bucket: 'radio', prefix });
});

test.each([
  [{ S3_URL: 's3://radio' }, 'S3_URL must be the address of the store and then the bucket'],
  [{ S3_URL: 'https://radio.s3.example.org' }, 'S3_URL must be the address of the store and then'],
  [{ S3_URL: 'https://id:secret@s3.example.org/radio' }, 'S3_URL must be an address with no login'],
  [{ S3_SECRET_KEY: '' }, 'S3_URL, S3_ACCESS_KEY and S3_SECRET_KEY must be set together'],
  [{ S3_REGION: 'EU (Frankfurt)' }, 'S3_REGION must be a region such as eu-central-1'],
  [{ S3_CDN_URL: 'https://cdn.example.org/radio' }, 'S3_CDN_URL must be an address with no path'],
])('%o stops the start', (wrong, message) => {
  expect(() => parseConfig({ ...S3, ...wrong })).toThrow(message);
});

test('listeners cannot be sent to a store that there is not', () => {
  expect(() => parseConfig({ S3_PUBLIC_URL: 'https://s3.example.org' })).toThrow(
    'S3_PUBLIC_URL and S3_CDN_URL must be unset without S3_URL',
  );
});
