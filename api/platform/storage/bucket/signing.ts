import aws4 from 'aws4';
import type { BucketSettings } from '../settings.ts';

export type Query = Record<string, string>;

/** With no key, the path is the bucket's own. */
export function pathOf({ bucket, prefix }: BucketSettings, key?: string, query: Query = {}) {
  const names = key === undefined ? [bucket] : [bucket, ...(prefix + key).split('/')];
  const search = Object.entries(query).map((pair) => pair.map(encodeURIComponent).join('='));
  return `/${names.map(encodeURIComponent).join('/')}${search.length ? '?' : ''}${search.join('&')}`;
}

export const sign = ({ region, accessKey, secretKey }: BucketSettings, request: aws4.Request) =>
  aws4.sign(
    { ...request, service: 's3', region },
    { accessKeyId: accessKey, secretAccessKey: secretKey },
  );
