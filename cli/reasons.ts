import { causeOf, codeOf } from '../api/platform/cause.ts';
import { Problem } from '../api/platform/http/problem.ts';

/** What an operator can do about each refusal of a store. */
const BUCKET_REMEDIES: Record<string, string> = {
  NoSuchBucket: 'Create the bucket, or correct its name in S3_URL.',
  InvalidAccessKeyId: 'Check S3_ACCESS_KEY.',
  SignatureDoesNotMatch: 'Check S3_SECRET_KEY and S3_REGION.',
  AuthorizationHeaderMalformed: "Set S3_REGION to the bucket's region.",
  PermanentRedirect: "Use the address of the bucket's region in S3_URL, and set S3_REGION.",
  RequestTimeTooSkewed: "Correct this machine's clock.",
  AccessDenied: 'Let the key list the bucket, and read, write and delete in it.',
};

/** A `Problem` speaks to visitors. Its cause is for the operator. */
const originOf = (error: unknown) => (error instanceof Problem ? (error.cause ?? error) : error);

export const reasonOf = (error: unknown) => causeOf(originOf(error));

export const bucketRemedyFor = (error: unknown) => BUCKET_REMEDIES[codeOf(originOf(error))];
