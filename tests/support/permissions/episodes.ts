import { bodyOf, upload } from '../api.ts';
import { episodesOf } from '../feed-host.ts';
import { anyone, members, personal, row, team, unlisted, hidden } from './row.ts';
import { UNRELEASED } from './stage.ts';

const TUS = { 'tus-resumable': '1.0.0' };
const FIRST_PIECE = {
  ...TUS,
  'upload-offset': '0',
  'content-type': 'application/offset+octet-stream',
};

/** The parameters of a media address, which ends in an id and a file's name. */
function partsOf(path: string) {
  const [id, file] = path.split('/').slice(-2);
  return { id, episode: id, file };
}

/** The same read of a published episode, a draft, and an episode of a suspended program. */
export const episodeReads = (call: string, ok = 200, requestFor = (episode) => episode) => [
  row(call, anyone(ok), ({ episode }) => requestFor(episode)),
  row(`${call}: a draft`, unlisted(ok), ({ draft }) => requestFor(draft)),
  row(`${call}: suspended`, unlisted(ok), ({ suspendedEpisode }) => requestFor(suspendedEpisode)),
];

const coverOf = ({ cover }) => partsOf(/\/media\/covers\/[^"]+/.exec(JSON.stringify(cover))[0]);

const transcriptFile =
  (status: string) =>
  async ({ site, owner, mirror }) => {
    const { id: programId } = await mirror();
    await site.worker.drain();
    const [{ id }] = await episodesOf(owner, programId);
    bodyOf(await owner.post('/api/episodes/update', { id, status }));
    const { files } = bodyOf(await owner.get(`/api/episodes/${id}/transcript`));
    return { ...partsOf(files[0].url), episode: id };
  };

async function newResumable({ owner, audio }) {
  const length = { 'upload-length': String(audio.length) };
  const answer = await owner.post('/api/uploads/resumable', undefined, { ...TUS, ...length });
  return { id: answer.headers.location.split('/').at(-1), headers: TUS };
}

const oembedOf = ({ id }) => ({ query: { url: `/episodes/${id}` } });

export const episodes = [
  row('GET /api/oembed', anyone(), ({ episode }) => oembedOf(episode)),
  row('GET /api/oembed: a draft', anyone(404), ({ draft }) => oembedOf(draft)),
  row('GET /api/oembed: suspended', anyone(404), ({ suspendedEpisode }) =>
    oembedOf(suspendedEpisode),
  ),
  row('GET /api/episodes', anyone()),
  row('GET /api/episodes: of a program', anyone(), ({ program }) => ({
    query: { program_id: program.id },
  })),
  row('GET /api/episodes: drafts', anyone(), ({ program }) => ({
    query: { program_id: program.id, status: 'draft' },
  })),
  ...episodeReads('GET /api/episodes/{id}'),
  ...episodeReads('GET /api/episodes/{id}/latest'),
  ...episodeReads('GET /api/episodes/{id}/latest/net'),
  ...episodeReads('GET /api/episodes/{id}/chapters'),
  ...episodeReads('GET /api/episodes/{id}/chapters.json'),
  ...episodeReads('GET /api/episodes/{id}/transcript'),
  ...episodeReads('GET /api/episodes/{id}/audio', 302),
  ...episodeReads('GET /media/{episode}/{file}', 200, ({ audio_path }) => partsOf(audio_path)),
  row('GET /media/{episode}/files/{file}', anyone(), transcriptFile('published')),
  row('GET /media/{episode}/files/{file}: a draft', unlisted(), transcriptFile('draft')),
  row('GET /media/covers/{id}/{file}', anyone(), ({ program }) => coverOf(program)),
  row('GET /media/covers/{id}/{file}: suspended', unlisted(), ({ suspended }) =>
    coverOf(suspended),
  ),

  row('POST /api/episodes', team(201), async ({ me, audio, program }) => ({
    body: { title: 'Next', program_id: program.id, upload_id: (await upload(me, audio)).id },
  })),
  row('POST /api/episodes/preview', members(), () => ({ body: { description: '*Hello*' } })),
  row('POST /api/episodes/update', team(), ({ episode: { id } }) => ({ body: { id, number: 2 } })),
  row('POST /api/episodes/update: a draft', hidden(), ({ draft: { id } }) => ({
    body: { id, number: 2 },
  })),
  row('POST /api/episodes/delete', team(204), async ({ newEpisode }) => ({
    body: { id: (await newEpisode()).id },
  })),
  row('POST /api/episodes/delete: a draft', hidden(204), async ({ newEpisode }) => ({
    body: { id: (await newEpisode({ title: UNRELEASED, status: 'draft' })).id },
  })),

  row('GET /api/user/storage', members()),
  row('GET /api/uploads/formats', members()),
  row('POST /api/uploads', members(201), ({ audio }) => ({ body: { file: audio } })),
  row('DELETE /api/uploads/{id}', personal(204), ({ owner, audio }) => upload(owner, audio)),
  row('POST /api/uploads/resumable', members(201), () => ({
    headers: { ...TUS, 'upload-length': '100' },
  })),
  row('HEAD /api/uploads/resumable/{id}', personal(), newResumable),
  row('PATCH /api/uploads/resumable/{id}', personal(204), async (scene) => ({
    ...(await newResumable(scene)),
    headers: FIRST_PIECE,
    body: scene.audio,
  })),
  row('POST /api/uploads/resumable/{id}/finish', personal(), async ({ owner, audio }) => {
    const { id } = await newResumable({ owner, audio });
    bodyOf(await owner.patch(`/api/uploads/resumable/${id}`, audio, FIRST_PIECE));
    return { id };
  }),
  row('DELETE /api/uploads/resumable/{id}', personal(204), newResumable),
];
