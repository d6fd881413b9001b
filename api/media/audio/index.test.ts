import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { m4aFile, mp3File, wavFile } from '../../../tests/support/audio.ts';
import { encodeMp3, prepareAudio, UnusableAudioError } from './index.ts';

let folder: string;
let output: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'skywave-audio-'));
  output = join(folder, 'output');
});
afterEach(() => rmSync(folder, { recursive: true }));

function save(bytes: Buffer, name = 'upload'): string {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

describe('prepareAudio', () => {
  test('types a file by content, whatever its name', async () => {
    const path = save(await mp3File({ seconds: 3, title: 'Pilot' }), 'episode.wav');
    expect(await prepareAudio(path, output)).toEqual({
      format: 'mp3',
      durationSeconds: 3.004,
      tags: { title: 'Pilot' },
      path,
      warning: null,
    });
    expect(existsSync(output)).toBe(false);
  });

  test('returns the output path for a file that it rewrote', async () => {
    const path = save(m4aFile({ seconds: 3, moov: 'last' }));
    expect(await prepareAudio(path, output)).toMatchObject({ format: 'm4a', path: output });
  });

  test('refuses with an UnusableAudioError and leaves nothing at the output path', async () => {
    writeFileSync(output, 'from an earlier attempt');
    const refusal = prepareAudio(save(Buffer.alloc(0)), output);
    await expect(refusal).rejects.toBeInstanceOf(UnusableAudioError);
    await expect(refusal).rejects.toMatchObject({
      reason: 'empty',
      message: 'This file is empty. Export the recording again and upload that.',
    });
    expect(existsSync(output)).toBe(false);
  });

  test("does not blame the creator for the server's own failure", async () => {
    const failure = prepareAudio(join(folder, 'missing'), output);
    await expect(failure).rejects.toMatchObject({ code: 'ENOENT' });
    await expect(failure).rejects.not.toBeInstanceOf(UnusableAudioError);
  });
});

describe('encodeMp3', () => {
  test.each([
    // The third byte of a frame holds the bitrate and the sample rate.
    ['stereo at 128 kb/s', { channels: 2 }, 0x90],
    ['mono at 96 kb/s', { channels: 1 }, 0x70],
    ['8 kHz at 44.1 kHz', { channels: 1, sampleRate: 8000, bits: 8 }, 0x70],
    ['six channels of 192 kHz at 48 kHz', { channels: 6, sampleRate: 192_000, bits: 24 }, 0x94],
  ] as const)('encodes %s', async (_name, options, thirdByte) => {
    const path = save(wavFile({ seconds: 1, ...options }));
    expect(await encodeMp3(path, output)).toEqual({ durationSeconds: 1 });
    expect([...readFileSync(output).subarray(0, 3)]).toEqual([0xff, 0xfb, thirdByte]);
    const prepared = await prepareAudio(output, join(folder, 'unused'));
    expect(prepared).toMatchObject({ format: 'mp3', warning: null });
    expect(prepared.durationSeconds).toBeCloseTo(1.04, 1);
  });

  test('encodes a WAV of a single sample', async () => {
    const path = save(wavFile({ seconds: 1 / 8000, sampleRate: 8000 }));
    expect(await encodeMp3(path, output)).toEqual({ durationSeconds: 0.000125 });
  });

  test('refuses what is not a WAV', async () => {
    const path = save(await mp3File({ seconds: 1 }));
    await expect(encodeMp3(path, output)).rejects.toBeInstanceOf(UnusableAudioError);
  });

  test('stops when aborted and removes what it wrote', async () => {
    const path = save(wavFile({ seconds: 1800, sampleRate: 8000, channels: 1, bits: 8 }));
    const controller = new AbortController();
    const encoding = encodeMp3(path, output, controller.signal);
    await vi.waitUntil(() => existsSync(output), { timeout: 20_000 });
    controller.abort();
    await expect(encoding).rejects.toMatchObject({ name: 'AbortError' });
    expect(existsSync(output)).toBe(false);
  });

  test('does not start when already aborted', async () => {
    const encoding = encodeMp3(save(wavFile({ seconds: 1 })), output, AbortSignal.abort());
    await expect(encoding).rejects.toMatchObject({ name: 'AbortError' });
  });
});
