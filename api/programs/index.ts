import type { Feature } from '../platform/http/route.ts';
import { finishRemoval } from './removal.ts';
import { routes } from './routes.ts';

export const programs: Feature = { name: 'Programs', routes, jobs: [finishRemoval] };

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
export { authorizeEdit } from './editing.ts';
export { GENRES } from './genres.ts';
export { podcastGuid, touchProgram } from './programs.ts';
export {
  feedUrl,
  getProgram,
  programsById,
  requireProgramPermission,
  requireRadioPermission,
  visibleProgramsById,
} from './queries.ts';
export { deleteProgram, removeProgram } from './removal.ts';
export { languageField, programSchema, programStatusSchema, type Program } from './schemas.ts';
