/** What an operator can do about each refusal of a store. */
export const BUCKET_REMEDIES: Record<string, string> = {
  NoSuchBucket: 'Create the bucket, or correct its name in S3_URL.',
  InvalidAccessKeyId: 'Check S3_ACCESS_KEY.',
  SignatureDoesNotMatch: 'Check S3_SECRET_KEY and S3_REGION.',
  AuthorizationHeaderMalformed: "Set S3_REGION to the bucket's region.",
  PermanentRedirect: "Use the address of the bucket's region in S3_URL, and set S3_REGION.",
  RequestTimeTooSkewed: "Correct this machine's clock.",
  AccessDenied: 'Let the key list the bucket, and read, write and delete in it.',
};
