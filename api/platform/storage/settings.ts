import { z } from 'zod';

const BUCKET_PATH = /^\/([\w.-]+)((?:\/[\w.-]+)*)\/?$/;
const BUCKET_URL =
  'the address of the store and then the bucket, such as https://s3.example.org/bucket or ' +
  'https://s3.example.org/bucket/prefix';

export const bucketUrl = z
  .url({ protocol: /^https?$/, abort: true, error: BUCKET_URL })
  .transform((value) => new URL(value))
  .refine(({ pathname, search }) => BUCKET_PATH.test(pathname) && !search, BUCKET_URL)
  .refine(
    ({ username, password }) => !username && !password,
    'an address with no login, which belongs in S3_ACCESS_KEY and S3_SECRET_KEY',
  );

interface Given {
  S3_URL?: URL;
  S3_ACCESS_KEY?: string;
  S3_SECRET_KEY?: string;
  S3_REGION: string;
  S3_PUBLIC_URL?: string;
  S3_CDN_URL?: string;
}

export function bucketSettings({ S3_URL, S3_ACCESS_KEY, S3_SECRET_KEY, ...given }: Given) {
  if (!S3_URL || !S3_ACCESS_KEY || !S3_SECRET_KEY) return undefined;
  const [, bucket = '', folder = ''] = BUCKET_PATH.exec(S3_URL.pathname) ?? [];
  return {
    endpoint: S3_URL.origin,
    bucket,
    /** Empty, or ending in a slash. */
    prefix: folder && `${folder.slice(1)}/`,
    region: given.S3_REGION,
    accessKey: S3_ACCESS_KEY,
    secretKey: S3_SECRET_KEY,
    /** Set when listeners are sent to the store. A CDN asks the store under the store's name. */
    delivery: deliveryOf(S3_URL.origin, given),
  };
}

function deliveryOf(endpoint: string, given: Pick<Given, 'S3_PUBLIC_URL' | 'S3_CDN_URL'>) {
  const origin = given.S3_CDN_URL ?? given.S3_PUBLIC_URL;
  return origin ? { origin, signedFor: given.S3_PUBLIC_URL ?? endpoint } : undefined;
}

export type BucketSettings = NonNullable<ReturnType<typeof bucketSettings>>;
