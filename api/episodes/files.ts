import type { Selectable } from 'kysely';
import { episodeFileKey } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { sendFile } from '../platform/http/send-file.ts';
import type { Platform } from '../platform/index.ts';

export type EpisodeFile = Selectable<Tables['episode_files']>;

const EXTENSIONS: Partial<Record<string, string>> = {
  'text/vtt': 'vtt',
  'application/x-subrip': 'srt',
  'application/srt': 'srt',
  'text/srt': 'srt',
  'application/json': 'json',
  'text/html': 'html',
  'text/plain': 'txt',
  'image/jpeg': 'jpg',
};

export const fileNameOf = ({ id, content_type }: EpisodeFile) =>
  `${id}.${EXTENSIONS[content_type] ?? 'bin'}`;

/** Our copy, or where the feed has it for as long as there is none. */
export const fileUrlOf = (siteUrl: string, file: EpisodeFile) =>
  file.size_bytes === null
    ? file.source_url
    : `${siteUrl}/media/${file.episode_id ?? ''}/files/${fileNameOf(file)}`;

/** The files of one episode, or of all of a program's. The caller has checked who may see them. */
export const listEpisodeFiles = (
  db: Database,
  of: { episodeId: string } | { programId: string },
  kind: EpisodeFile['kind'],
): Promise<EpisodeFile[]> =>
  db
    .selectFrom('episode_files')
    .innerJoin('episodes', 'episodes.id', 'episode_files.episode_id')
    .selectAll('episode_files')
    .where((eb) =>
      'episodeId' in of
        ? eb('episodes.id', '=', of.episodeId)
        : eb('episodes.program_id', '=', of.programId),
    )
    .where('episode_files.kind', '=', kind)
    .orderBy('episode_files.id')
    .execute();

export async function sendEpisodeFile(
  request: Request,
  { storage }: Platform,
  file: EpisodeFile,
  cacheControl: string,
) {
  const reply = await sendFile(request, storage, {
    key: episodeFileKey(file.id),
    contentType: EXTENSIONS[file.content_type] ? file.content_type : 'application/octet-stream',
    sizeBytes: file.size_bytes ?? 0,
    etag: `"${file.id}"`,
    modifiedAt: file.created_at,
    cacheControl,
  });
  // A transcript is kept as it came, and may be a stranger's HTML.
  reply.headers['content-security-policy'] = "sandbox; default-src 'none'";
  reply.headers['access-control-allow-origin'] = '*';
  return reply;
}
