import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { adtsStream, framesOf, mp3Stream, opusStream } from '../support/streams.ts';

/** Fails on any complaint, which is how a decoder reports a broken frame. */
function ffmpeg(options: string, input?: Buffer): Buffer {
  const args = `-v error ${options} -`.split(' ');
  const { status, stdout, stderr } = spawnSync('ffmpeg', args, { input, maxBuffer: 2 ** 26 });
  expect({ status, complaints: String(stderr) }).toEqual({ status: 0, complaints: '' });
  return stdout;
}

const encode = (options: string) => ffmpeg(`-f lavfi -i anoisesrc=duration=3:seed=1 ${options}`);
const decodedSeconds = (stream: Buffer) =>
  ffmpeg('-i - -ac 1 -ar 8000 -f u8', stream).length / 8000;

function splitAndDecode(stream: Buffer) {
  const frames = framesOf(stream);
  const seconds = frames.reduce((sum, frame) => sum + frame.durationSeconds, 0);
  const kept = Buffer.concat(frames.map(({ bytes }) => bytes));
  // An Opus decoder trims the padding of the last packet, which lasts up to 60 ms here.
  expect(Math.abs(decodedSeconds(kept) - seconds)).toBeLessThan(0.07);
  return { frames, seconds, kept };
}

test.each([
  ['-ar 44100 -ac 2 -b:a 128k -f mp3', 'mp3', 44100, 2],
  ['-ar 22050 -q:a 5 -f mp3', 'mp3', 22050, 1],
  ['-ar 8000 -f mp3', 'mp3', 8000, 1],
  ['-ac 2 -c:a aac -f adts', 'aac', 48000, 2],
  ['-ac 2 -c:a libopus -f ogg', 'opus', 48000, 2],
  ['-c:a libopus -b:a 12k -application voip -frame_duration 60 -f ogg', 'opus', 48000, 1],
  ['-ac 2 -c:a libopus -b:a 510k -frame_duration 2.5 -f ogg', 'opus', 48000, 2],
])('all the sound of ffmpeg %s is kept', (options, codec, sampleRate, channels) => {
  const stream = encode(options);
  const { frames, seconds, kept } = splitAndDecode(stream);
  expect(frames[0]?.format).toEqual({ codec, sampleRate, channels });
  expect(seconds).toBeGreaterThanOrEqual(3);
  expect(seconds).toBeLessThan(3.2);
  expect(stream.subarray(-kept.length).equals(kept)).toBe(true);
});

test.each(['-f mp3', '-c:a aac -f adts'])('%s decodes cleanly across a cut', (options) => {
  const stream = encode(options);
  const { seconds } = splitAndDecode(Buffer.concat([stream.subarray(0, -50), stream]));
  expect(seconds).toBeCloseTo(6.02, 1);
});

test('an Opus stream says what is playing', () => {
  const stream = encode('-metadata artist=Björk -metadata title=Jóga -c:a libopus -f ogg');
  expect(framesOf(stream)[1]?.title).toBe('Björk - Jóga');
});

test.each([
  ['-c:a libvorbis -f ogg', 'Ogg Vorbis'],
  ['-c:a flac -f ogg', 'Ogg FLAC'],
  ['-f flac', 'FLAC'],
  ['-c:a libopus -f webm', 'WebM or Matroska'],
  ['-f wav', 'WAV'],
  ['-f mp2', 'MPEG Layer 2 (MP2) audio'],
  ['-f s16le', 'data in an unknown format'],
])('ffmpeg %s is refused as %s', (options, name) => {
  const stream = encode(options);
  expect(() => framesOf(stream)).toThrow(`The encoder sent ${name}, but`);
});

test('the streams that other tests broadcast are playable', () => {
  for (const generate of [mp3Stream, adtsStream, opusStream]) {
    expect(decodedSeconds(generate({ seconds: 2 }))).toBeCloseTo(2, 1);
  }
});
