import { clearable, line } from '../platform/http/fields.ts';

export const reasonField = clearable(line(500)).optional();
