import sharp from 'sharp';
import { bodyOf, type Answer, type Caller } from './api-caller.ts';
import { mp3File } from './audio.ts';

type Fields = Record<string, unknown>;

export const picture = (width: number, height = width, background = '#0000ff') =>
  sharp({ create: { width, height, channels: 4, background } });

export async function createProgram(owner: Caller, fields: Fields = {}) {
  return bodyOf(await owner.post('/api/programs', { title: 'Night Shift', ...fields }));
}

export async function joinTeam(owner: Caller, programId: string, host: Caller) {
  const { token } = bodyOf(await owner.post(`/api/programs/${programId}/invitations`, {}));
  bodyOf(await host.post(`/api/invitations/${token}/accept`));
}

/** By default two seconds of MP3. */
export async function upload(member: Caller, audio?: Buffer) {
  const file = audio ?? (await mp3File({ seconds: 2 }));
  return bodyOf(await member.post('/api/uploads', { file }));
}

/** Uploads `audio` first, and makes a program unless `program_id` names one. */
export async function createEpisode(author: Caller, given: Fields & { audio?: Buffer } = {}) {
  const { audio, ...fields } = given;
  const [program_id, { id: upload_id }] = await Promise.all([
    fields.program_id ?? createProgram(author).then(({ id }) => id),
    upload(author, audio),
  ]);
  const episode = { title: 'Pilot', program_id, upload_id, ...fields };
  return bodyOf(await author.post('/api/episodes', episode));
}

export const titlesOf = (list: Answer): string[] =>
  bodyOf(list).data.map(({ title }: { title: string }) => title);
