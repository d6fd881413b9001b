import { hidden, row, team } from './row.ts';

const table = { chapters: [{ start_seconds: 0, title: 'Opening' }] };
const upload = { file: Buffer.from('WEBVTT\n\n00:00.000 --> 00:01.000\nAhoy.\n') };

const writes = (call: string, ok: number, body?: object) => [
  row(call, team(ok), ({ episode: { id } }) => ({ id, body })),
  row(`${call}: a draft`, hidden(ok), ({ draft: { id } }) => ({ id, body })),
];

export const chapters = [
  ...writes('POST /api/episodes/{id}/chapters', 200, table),
  ...writes('POST /api/episodes/{id}/transcript', 200, upload),
  ...writes('DELETE /api/episodes/{id}/transcript', 204),
];
