// The site's only link to the API's source, and types only.
export type { Account, HandleCheck, Login, User } from '../../../api/accounts/index.ts';
export type { Episode } from '../../../api/episodes/index.ts';
export type { Cover, StorageUse, Upload } from '../../../api/media/index.ts';
export type { Check } from '../../../api/platform/checklist.ts';
export type { Page } from '../../../api/platform/http/pagination.ts';
export type { ProblemDocument } from '../../../api/platform/http/problem.ts';
export type { TablePage } from '../../../api/platform/http/table.ts';
export type { MESSAGES as Messages } from '../../../api/platform/http/validation.ts';
export type { Program } from '../../../api/programs/index.ts';
export type { Site } from '../../../api/site/index.ts';

export interface PageQuery {
  limit?: number;
  cursor?: string;
}
