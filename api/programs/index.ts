import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const programs: Feature = { name: 'Programs', routes };

export { isPublic, permissionsOf, requirePermission, teamRoleOf, visibleTo } from './access.ts';
export { touchProgram } from './programs.ts';
export { getProgram, requireProgramPermission } from './queries.ts';
export { programSchema, programStatusSchema, type Program } from './schemas.ts';
