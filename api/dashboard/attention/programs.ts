import { quote } from '../../platform/quote.ts';
import { ownPrograms } from '../own.ts';
import { MAX_OF_A_KIND, type Source } from './source.ts';

export const hiddenPrograms: Source = async ({ db }, viewer) => {
  const programs = await ownPrograms(db, viewer)
    .select(['programs.id', 'title', 'status', 'status_reason'])
    .where('status', '!=', 'active')
    .orderBy('status', 'desc')
    .orderBy('programs.updated_at', 'desc')
    .limit(MAX_OF_A_KIND)
    .execute();
  return programs.map(({ id, title, status, status_reason }) => ({
    kind: `${status}-program`,
    tone: status === 'pending' ? 'warning' : 'error',
    title: `${quote(title)} is ${status === 'pending' ? 'waiting for approval' : 'suspended'}`,
    detail: `Only its team can see it.${status_reason ? ` Reason: ${status_reason}` : ''}`,
    fix: { label: 'Open program', path: `/programs/${id}/manage` },
  }));
};

export const stuckRecordings: Source = async ({ db }, viewer) => {
  const recordings = await ownPrograms(db, viewer)
    .innerJoin('recordings', 'recordings.program_id', 'programs.id')
    .select(['programs.id', 'recordings.title', 'recordings.state'])
    .where('recordings.state', 'in', ['failed', 'waiting'])
    .orderBy('recordings.started_at', 'desc')
    .limit(MAX_OF_A_KIND)
    .execute();
  return recordings.map(({ id, title, state }) => ({
    kind: 'stuck-recording',
    tone: state === 'failed' ? 'error' : 'warning',
    title: `The recording ${quote(title)} is not an episode yet`,
    detail: state === 'failed' ? 'It could not be processed.' : 'It is waiting for disk space.',
    fix: { label: 'See recording', path: `/programs/${id}/manage` },
  }));
};
