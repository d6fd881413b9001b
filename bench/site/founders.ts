import { PROGRAMS } from '../../cli/demo/content/station.ts';
import { renderCover } from '../../cli/demo/covers/render.ts';
import { bodyOf, formOf } from '../../tests/support/api-caller.ts';
import { createEpisode } from '../../tests/support/api-content.ts';
import { mp3File } from '../../tests/support/audio.ts';
import { ADMIN, type Server } from '../../tests/support/server.ts';

/** All that needs a password or a file is made through the API, and the generated rows share it. */
export async function makeFounders(server: Server) {
  const admin = await server.logIn(ADMIN.ADMIN_EMAIL);
  const [host, listener] = [await server.addMember(), await server.addMember()];
  const programIds: string[] = [];
  for (const { title, description, cover } of PROGRAMS) {
    const art = cover && { cover: Buffer.from(await renderCover(cover)) };
    const fields = formOf({ title, description, kind: 'radio', ...art });
    programIds.push(bodyOf(await host.post('/api/programs', fields)).id);
  }
  const [{ title, notes }] = PROGRAMS[0].episodes;
  const episode = await createEpisode(host, {
    program_id: programIds[0],
    title,
    description: notes,
    audio: await mp3File({ seconds: 1800 }),
  });
  const cast = ({ user, token }: typeof host) => ({
    id: user.id as string,
    token,
    email: user.email,
  });

  return {
    admin: cast(admin),
    /** Owns the first programs. */
    host: cast(host),
    /** Follows, likes and listens as much on either size of site. */
    listener: cast(listener),
    programIds,
    /** The largest and most followed. It grows with the site. */
    flagshipId: programIds[0],
    /** It has 300 episodes on either size of site. */
    regularId: programIds[1],
    /** The flagship's most liked, discussed and downloaded. */
    episodeId: episode.id as string,
    audioPath: episode.audio_path as string,
  };
}

export type Founders = Awaited<ReturnType<typeof makeFounders>>;
