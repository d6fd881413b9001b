import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Config } from '../../platform/config.ts';
import { SECOND_MS } from '../../platform/units.ts';

/** What the other files of this folder ask of ffmpeg. */
const NEEDED = {
  encoders: ['libmp3lame', 'libopus', 'pcm_s16le'],
  filters: ['aformat', 'alimiter', 'aresample', 'asetpts', 'concat', 'ebur128', 'volume'],
  muxers: ['ffmetadata', 'image2pipe', 'ipod', 'mp3', 'null', 's16le', 'webm'],
};

/** The version, unless the program is not ffmpeg, and the parts that its build lacks. */
export async function inspectFfmpeg({ ffmpegPath }: Config) {
  async function ask(topic: string) {
    const limits = { timeout: 10 * SECOND_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
    return (await promisify(execFile)(ffmpegPath, [`-${topic}`], limits)).stdout;
  }

  const version = /^ffmpeg version (\S+)/.exec(await ask('version'))?.[1];
  const missing: string[] = [];
  for (const [topic, needed] of version ? Object.entries(NEEDED) : []) {
    // Each line has a column of flags, then a name.
    const present: string[] = (await ask(topic)).match(/(?<=^ +[A-Z.|]+ +)\w+/gm) ?? [];
    missing.push(...needed.filter((name) => !present.includes(name)));
  }
  return { version, missing };
}
