import type { Codec } from '../frames/index.ts';
import type { Config } from '../platform/config.ts';

/** Stands where a program's id would, for the station's own stream. */
export const STATION = 'station';

export const STREAM_TYPES: Record<Codec, string> = {
  mp3: 'audio/mpeg',
  aac: 'audio/aac',
  opus: 'audio/ogg',
};

export const mountOf = (programId: string) => `/${programId}`;

/** People and encoders add slashes and file extensions to a mount; neither changes its meaning. */
export const programIdOf = (mount: string) => /^[/\s]*(\w*)/.exec(mount)?.[1] ?? '';

export function listenAddresses({ siteUrl, live }: Config, programId: string) {
  const path = programId === STATION ? '/stream' : `/stream/${programId}`;
  // The station's address is permanent, so it stays ours and redirects to any relay.
  const isRelayed = live.relayUrl !== undefined && programId !== STATION;
  return {
    listen_url: isRelayed ? `${live.relayUrl ?? ''}${mountOf(programId)}` : siteUrl + path,
    listen_path: path,
  };
}
