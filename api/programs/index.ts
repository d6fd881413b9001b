import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const programs: Feature = { name: 'Programs', routes };

export {
  isPublic,
  OWNER,
  permissionsOf,
  requirePermission,
  requireRadio,
  teamRoleOf,
  visibleTo,
} from './access.ts';
export { approvalRequest, holdForApproval } from './approval.ts';
export { GENRES } from './genres.ts';
export { deleteProgram, podcastGuid, touchProgram } from './programs.ts';
export {
  feedUrl,
  getProgram,
  programsById,
  requireProgramPermission,
  requireRadioPermission,
  visibleProgramsById,
} from './queries.ts';
export { languageField, programSchema, programStatusSchema, type Program } from './schemas.ts';
