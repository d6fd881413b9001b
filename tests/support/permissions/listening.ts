import { bodyOf } from '../api.ts';
import { members, row } from './row.ts';

const changesTo = ({ id }) => {
  const now = new Date().toISOString();
  return {
    positions: [{ episode_id: id, position_seconds: 1, listened_at: now }],
    queue: [{ episode_id: id, rank: 1, changed_at: now }],
  };
};

async function afterHearingADraft({ me, draft }) {
  bodyOf(await me.post('/api/listening', changesTo(draft)));
  return {};
}

export const listening = [
  row('POST /api/listening', members(), ({ episode }) => ({ body: changesTo(episode) })),
  row('GET /api/listening', members(), afterHearingADraft),
  row('GET /api/listening/unfinished', members(), afterHearingADraft),
];
