import { execFileSync, spawnSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runFfmpeg } from '../../api/media/ffmpeg/run.ts';
import { bodyOf, passTime, scratchFolder } from '../support/api.ts';
import { openStation } from '../support/recordings.ts';

const NO_FFMPEG = join(import.meta.dirname, 'no-ffmpeg-here');
const SOUND = '-f lavfi -i aevalsrc=gt(t\\,5)*(random(0)-0.5):duration=10';

/** Ten seconds, of which the first five are silent, as an encoder would send them. */
const encode = (options: string) =>
  execFileSync('ffmpeg', `-v error ${SOUND} ${options} -`.split(' '));

const [MP3, AAC, OPUS] = ['-b:a 128k -f mp3', '-f adts', '-c:a libopus -f ogg'];
const twice = (options: string) => () => [encode(options), encode(options)];

// The encoder's two connections; then the codec with ffmpeg, and each draft's codec without it.
const CASES = [
  ['MP3 at one bitrate', twice(MP3), 'mp3', ['mp3']],
  ['MP3 at two bitrates', () => [encode(MP3), encode('-b:a 64k -f mp3')], 'mp3', ['mp3']],
  ['MP3 at a variable bitrate', twice('-q:a 4 -f mp3'), 'mp3', ['mp3']],
  ['MP3 at a low sample rate', twice('-ar 22050 -ac 2 -q:a 4 -f mp3'), 'mp3', ['mp3']],
  [
    'MP3 at two sample rates',
    () => [encode(MP3), encode(`-ar 48000 -ac 2 ${MP3}`)],
    'mp3',
    ['mp3', 'mp3'],
  ],
  ['AAC', twice(AAC), 'aac', ['aac']],
  ['AAC with a cut frame', () => [encode(AAC).subarray(0, -9), encode(AAC)], 'aac', ['aac']],
  ['chained Opus', twice(OPUS), 'mp3', ['opus']],
  ['AAC, then Opus', () => [encode(AAC), encode(OPUS)], 'mp3', ['aac', 'opus']],
] as const;

async function probe(audio: Buffer) {
  const path = join(await scratchFolder(), 'episode');
  await writeFile(path, audio);
  const entries = 'format=duration:stream=codec_name';
  const report = execFileSync('ffprobe', [
    '-v',
    'error',
    '-show_entries',
    entries,
    '-of',
    'json',
    path,
  ]);
  const { format, streams } = JSON.parse(report.toString());
  const decoded = spawnSync('ffmpeg', [
    '-i',
    path,
    ...'-v error -ac 1 -ar 8000 -f u8 -'.split(' '),
  ]);
  expect(decoded.stderr.toString()).toBe('');
  return {
    codec: streams[0].codec_name,
    seconds: Number(format.duration),
    decodedSeconds: decoded.stdout.length / 8000,
  };
}

describe.each([
  ['with ffmpeg', 'ffmpeg'],
  ['without ffmpeg', NO_FFMPEG],
])('%s', (_, FFMPEG_PATH) => {
  test.each(CASES)('%s has its true length', async (_, connections, joined, apart) => {
    const { site, ada, record } = await openStation({ FFMPEG_PATH });
    const episodes = await record(connections());
    const seconds = expect.closeTo(20 / episodes.length, 0);
    const codecs = [];
    for (const { audio_path, duration_seconds } of episodes) {
      const probed = await probe((await ada.get(audio_path)).bytes);
      expect({ ...probed, duration_seconds }).toMatchObject({
        seconds,
        decodedSeconds: seconds,
        duration_seconds: seconds,
      });
      codecs.push(probed.codec);
    }
    expect(codecs).toEqual(FFMPEG_PATH === NO_FFMPEG ? apart : [joined]);
    expect(site.logged.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([]);
  });
});

test('an Opus draft is converted once ffmpeg has been installed', async () => {
  const { site, ada, record } = await openStation({ FFMPEG_PATH: NO_FFMPEG });
  const [{ id }] = await record([encode(OPUS)]);
  site.config.ffmpegPath = 'ffmpeg';
  passTime(6 * 60_000);
  await site.worker.drain();
  expect(bodyOf(await ada.get(`/api/episodes/${id}`))).toMatchObject({
    audio_type: 'audio/mpeg',
    audio_state: 'ready',
    duration_seconds: expect.closeTo(10, 0),
  });
  expect(bodyOf(await ada.get(`/api/episodes/${id}/recording`)).note).toBeNull();
});

test('a run that would never end is stopped at its time limit', async () => {
  const args = '-re -f lavfi -i anullsrc -f null -'.split(' ');
  const { signal } = new AbortController();
  await expect(runFfmpeg({ ffmpegPath: 'ffmpeg', args, timeLimitMs: 200, signal })).rejects.toThrow(
    'ffmpeg was stopped after 200 ms.',
  );
});
