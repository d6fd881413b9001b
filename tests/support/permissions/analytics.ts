import { anyone, hidden, members, row, team } from './row.ts';

const ofProgram = ({ program }) => ({ query: { program_id: program.id } });
const progress = { parts: [0] };

export const analytics = [
  row('GET /api/analytics/summary', members()),
  row('GET /api/analytics/program/{id}/listeners', team(), ({ program }) => program),
  row('GET /api/analytics/episode/{id}/listeners', team(), ({ episode }) => episode),
  row('GET /api/analytics/episode/{id}/days.csv', team(), ({ episode }) => episode),
  row('GET /api/analytics/episode/{id}/days.csv: a draft', hidden(), ({ draft }) => draft),
  row('GET /api/analytics/episodes', team(), ofProgram),
  row('GET /api/analytics/episodes.csv', team(), ofProgram),
  row('GET /api/analytics/days.csv', team(), ofProgram),
  row('POST /api/analytics/episode/{id}/progress', anyone(204), ({ episode }) => ({
    id: episode.id,
    body: progress,
  })),
  row('POST /api/analytics/episode/{id}/progress: a draft', anyone(404), ({ draft }) => ({
    id: draft.id,
    body: progress,
  })),
];
