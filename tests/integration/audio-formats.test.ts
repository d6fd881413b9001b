import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { encodeMp3, prepareAudio } from '../../api/media/audio/index.ts';
import { m4aFile, mp3File, vbrMp3WithoutHeader, wavFile } from '../support/audio.ts';

const folder = mkdtempSync(join(tmpdir(), 'skywave-formats-'));
let fileCount = 0;
const newPath = () => join(folder, `file-${fileCount++}`);

const TONE = '-f lavfi -i sine=frequency=440:duration=4';
const QUIET_THEN_LOUD = '-f lavfi -i aevalsrc=gt(t\\,2)*(random(0)-0.5):duration=4';
const MOVIE = '-f lavfi -i testsrc=size=64x64:duration=4';
const TAGS = '-metadata title=Café日本 -metadata comment=Notes -metadata track=300';
const CHAPTERS = `;FFMETADATA1
[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=2\ntitle=Opening
[CHAPTER]\nTIMEBASE=1/1\nSTART=2\nEND=4\ntitle=Interview\n`;

function runTool(program: string, options: string): Buffer {
  const args = `-v error ${options}`.split(/ +/);
  return execFileSync(program, args, { cwd: folder, maxBuffer: 2 ** 26 });
}

/** The file has no extension, so only its content can tell its type. */
function make(options: string): string {
  const path = newPath();
  runTool('ffmpeg', `${options} ${nameOf(path)}`);
  return path;
}

const nameOf = (path: string) => path.slice(folder.length + 1);

function save(bytes: Buffer): string {
  const path = newPath();
  writeFileSync(path, bytes);
  return path;
}

const probe = (path: string, entries: string) =>
  runTool('ffprobe', `-show_entries ${entries} -of csv=p=0 ${nameOf(path)}`)
    .toString()
    .trim();

/** The first channel at 8 kHz. Any complaint from the decoder fails the test. */
function decode(path: string): Float32Array {
  const args = [
    '-v',
    'error',
    '-i',
    path,
    ...'-vn -af pan=mono|c0=c0 -ar 8000 -f f32le -'.split(' '),
  ];
  const { stdout, stderr } = spawnSync('ffmpeg', args);
  expect(stderr.toString()).toBe('');
  return new Float32Array(Uint8Array.from(stdout).buffer);
}

function expectLength(seconds: number, path: string, toleranceSeconds: number): void {
  expect(Math.abs(seconds - decode(path).length / 8000)).toBeLessThan(toleranceSeconds);
}

/** Pitch and peak over the second second. */
function toneOf(path: string) {
  const second = decode(path).subarray(8000, 16_000);
  const rises = second.filter((sample, index) => sample >= 0 && (second[index - 1] ?? 0) < 0);
  return { hz: rises.length, peak: Math.max(...second) };
}

beforeAll(() => {
  if (spawnSync('ffmpeg', ['-version']).error) throw new Error('These tests need ffmpeg on PATH.');
  runTool('ffmpeg', '-f lavfi -i testsrc=size=1400x1400 -frames:v 1 cover.jpg');
  writeFileSync(join(folder, 'chapters.txt'), CHAPTERS);
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('MP3', () => {
  test.each([
    ['CBR', `${TONE} -ac 2 -b:a 128k`],
    ['CBR with no header', `${TONE} -b:a 320k -ar 48000 -write_xing 0`],
    ['VBR', `${QUIET_THEN_LOUD} -q:a 2`],
    ['MPEG-2', `${TONE} -ac 2 -ar 22050 -q:a 5`],
    ['MPEG-2.5', `${TONE} -ar 8000`],
  ])('%s lasts as long as it decodes', async (_name, options) => {
    const path = make(`${options} -f mp3`);
    const prepared = await prepareAudio(path, newPath());
    expect(prepared).toMatchObject({ format: 'mp3', path, warning: null });
    // A decoder drops the encoder's lead-in, which is 0.14 s at 8 kHz.
    expectLength(prepared.durationSeconds, path, 0.2);
  });

  test('VBR with no header is measured right where ffprobe guesses wrong', async () => {
    const path = make(`${QUIET_THEN_LOUD} -q:a 2 -write_xing 0 -f mp3`);
    const prepared = await prepareAudio(path, newPath());
    expectLength(prepared.durationSeconds, path, 0.002);
    expect(Number(probe(path, 'format=duration'))).toBeGreaterThan(6);
    expect(prepared.warning).toMatch(/variable bitrate/);
  });

  test.each([3, 4])('ID3v2.%i tags with art prefill the form', async (version) => {
    const art = '-i cover.jpg -map 0 -map 1 -c:v copy';
    const path = make(`${TONE} ${art} ${TAGS} -id3v2_version ${version} -write_id3v1 1 -f mp3`);
    const { tags } = await prepareAudio(path, newPath());
    expect(tags).toEqual({ title: 'Café日本', description: 'Notes', number: 300 });
  });

  test('joined files of different kinds add up', async () => {
    const parts = [`${TONE} -ar 48000 -f mp3`, `${TONE} -ar 24000 -ac 2 -f mp3`].map(make);
    const path = save(Buffer.concat(parts.map((part) => readFileSync(part))));
    expect((await prepareAudio(path, newPath())).durationSeconds).toBeCloseTo(8.09, 1);
  });
});

describe('M4A', () => {
  test.each([
    ['with its index first', '-movflags faststart -f ipod'],
    ['with its index last', '-f ipod'],
    ['as an audiobook', '-brand M4B -f ipod'],
    ['as plain MP4', '-f mp4'],
    ['as QuickTime', '-c:a aac -f mov'],
    ['in fragments', '-movflags empty_moov+default_base_moof -frag_duration 500000 -f mp4'],
    ['in fragments after a first index', '-frag_duration 500000 -f mp4'],
  ])('%s keeps its length and its sound', async (_name, options) => {
    const path = make(`${TONE} ${options}`);
    const prepared = await prepareAudio(path, newPath());
    expect(prepared.format).toBe('m4a');
    expectLength(prepared.durationSeconds, path, 0.05);
    const published = readFileSync(prepared.path);
    expect(published.indexOf('moov')).toBeLessThan(published.indexOf('mdat'));
    expect(decode(prepared.path)).toEqual(decode(path));
  });

  test('keeps tags, chapters and cover when its index is moved', async () => {
    const extras =
      '-i cover.jpg -i chapters.txt -map 0 -map 1 -c:v copy -disposition:v attached_pic';
    const path = make(`${TONE} ${extras} ${TAGS} -metadata season_number=2 -f ipod`);
    const output = newPath();
    const prepared = await prepareAudio(path, output);
    expect(prepared.path).toBe(output);
    expect(prepared.tags).toEqual({
      title: 'Café日本',
      description: 'Notes',
      season: 2,
      number: 300,
      chapters: [
        { start_seconds: 0, title: 'Opening' },
        { start_seconds: 2, title: 'Interview' },
      ],
    });
    expect(probe(output, 'chapter_tags=title')).toBe('Opening\nInterview');
    const packets = (file: string) =>
      runTool('ffmpeg', `-i ${nameOf(file)} -map 0 -c copy -f framemd5 -`);
    expect(packets(output).toString()).toBe(packets(path).toString());
  });

  test('a picture track that the sound names as its chapters is not a video', async () => {
    const file = readFileSync(make(`${TONE} -i chapters.txt -f ipod`));
    file.write('vide', file.indexOf('text', file.indexOf('moov')));
    expect((await prepareAudio(save(file), newPath())).durationSeconds).toBe(4);
  });

  test('a track with one picture is a cover, not a video', async () => {
    const path = make(`${TONE} -i cover.jpg -map 0 -map 1 -c:v copy -f mp4`);
    expect((await prepareAudio(path, newPath())).durationSeconds).toBe(4);
  });
});

describe('WAV', () => {
  test.each([
    ['-c:a pcm_u8 -ar 8000', '44100,1,96000'],
    ['-c:a pcm_s16le -ar 22050 -ac 2', '44100,2,128000'],
    ['-c:a pcm_s16le -ac 2 -rf64 always', '44100,2,128000'],
    ['-c:a pcm_s24le -ar 48000 -write_bext 1', '48000,1,96000'],
    ['-c:a pcm_s32le -ar 96000 -ac 2', '48000,2,128000'],
    ['-c:a pcm_f32le -ar 192000', '48000,1,96000'],
    ['-c:a pcm_f64le -ar 88200', '44100,1,96000'],
  ])('%s encodes to the same tone', async (options, stream) => {
    const path = make(`${TONE} ${options} ${TAGS} -f wav`);
    const output = newPath();
    expect(await prepareAudio(path, output)).toMatchObject({
      format: 'wav',
      durationSeconds: 4,
      tags: { title: 'Café日本', description: 'Notes', number: 300 },
    });
    expect(await encodeMp3(path, output)).toEqual({ durationSeconds: 4 });
    expect(probe(output, 'stream=sample_rate,channels,bit_rate')).toBe(stream);
    expectLength(4, output, 0.06);
    const tone = toneOf(output);
    expect(Math.abs(tone.hz - 440)).toBeLessThanOrEqual(1);
    expect(tone.peak / toneOf(path).peak).toBeCloseTo(0.97, 1);
  });

  test.each(['3.0', '5.1', '7.1'])('the voice in the centre of %s survives', async (layout) => {
    const output = newPath();
    await encodeMp3(make(`${TONE} -af pan=${layout}|FC=0.9*c0 -f wav`), output);
    expect(toneOf(output).peak).toBeGreaterThan(0.02);
  });

  test.each(['never', 'always'])('written to a pipe, RF64 %s, is measured', async (rf64) => {
    const path = save(runTool('ffmpeg', `${TONE} -rf64 ${rf64} -f wav -`));
    expect((await prepareAudio(path, newPath())).durationSeconds).toBe(4);
  });
});

describe('refusals', () => {
  test.each([
    ['ALAC', '-c:a alac -f ipod'],
    ['Opus', '-c:a libopus -f mp4'],
    ['AC-3', '-c:a ac3 -f mp4'],
    ['MP4 with MP3', '-c:a libmp3lame -f mp4'],
    [
      'DRM',
      `-encryption_scheme cenc-aes-ctr -encryption_key ${'0'.repeat(32)} -encryption_kid ${'0'.repeat(32)} -f mp4`,
    ],
    ['a video', `${MOVIE} -c:v mpeg4 -f mp4`],
    ['a video', `${MOVIE} -c:v mpeg4 -movflags empty_moov+frag_keyframe -f mp4`],
    ['AVI', `${MOVIE} -c:a libmp3lame -f avi`],
    ['transport stream', '-c:a libmp3lame -f mpegts'],
    ['ADPCM', '-c:a adpcm_ms -f wav'],
    ['µ-law', '-c:a pcm_mulaw -f wav'],
    ['WAV compressed with MP3', '-c:a libmp3lame -f wav'],
    ['FLAC', '-f flac'],
    ['Vorbis', '-c:a libvorbis -f ogg'],
    ['Opus', '-f opus'],
    ['AIFF', '-f aiff'],
    ['ADTS', '-write_id3v2 1 -f adts'],
    ['WebM', '-f webm'],
    ['Matroska', '-f matroska'],
    ['WMA', '-f asf'],
    ['CAF', '-f caf'],
    ['MP2', '-f mp2'],
    ['AC-3', '-f ac3'],
    ['WavPack', '-f wv'],
    ['Wave64', '-f w64'],
  ])('%s is named (%s)', async (name, options) => {
    await expect(prepareAudio(make(`${TONE} ${options}`), newPath())).rejects.toMatchObject({
      reason: 'unsupported',
      message: expect.stringContaining(name) as string,
    });
  });

  test.each([
    '-f mp3',
    '-f wav',
    '-f ipod',
    '-movflags faststart -f ipod',
    '-movflags empty_moov -frag_duration 500000 -f mp4',
  ])('two thirds of a file made with %s are cut off', async (options) => {
    const [path, output] = [make(`${TONE} ${options}`), newPath()];
    truncateSync(path, Math.floor((statSync(path).size * 2) / 3));
    await expect(prepareAudio(path, output)).rejects.toMatchObject({ reason: 'cut-off' });
    expect(existsSync(output)).toBe(false);
  });
});

describe('the files that other tests generate', () => {
  test.each([
    ['MP3', () => mp3File({ seconds: 3, title: 'Pilot' }), 0.1],
    ['VBR MP3', () => vbrMp3WithoutHeader({ seconds: 3 }), 0.1],
    ['WAV', () => wavFile({ seconds: 3 }), 0.1],
    ['M4A', () => m4aFile({ seconds: 3, moov: 'first', title: 'Pilot' }), 0],
    ['voice memo', () => m4aFile({ seconds: 3, moov: 'last', chunkOffsets: 'co64' }), 0],
  ])('%s decodes cleanly', async (_name, generate, minPeak) => {
    const path = save(await generate());
    expectLength(3, path, 0.03);
    expect(toneOf(path).peak).toBeGreaterThanOrEqual(minPeak);
  });
});
