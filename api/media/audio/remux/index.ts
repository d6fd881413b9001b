import { InputFile } from '../input-file.ts';
import { frameAt } from '../mp3/frames.ts';
import { empty } from '../unusable-audio-error.ts';
import { remuxMp3 } from './mp3.ts';
import { remuxOgg } from './ogg.ts';

export interface Remuxed {
  format: 'mp3' | 'm4a' | 'ogg';
  durationSeconds: number;
}

/** A recorded stream starts on a frame or page, so its first bytes tell its kind. */
export async function remux(inputPath: string, outputPath: string): Promise<Remuxed> {
  const file = new InputFile(inputPath);
  try {
    if (file.text(0, 4) === 'OggS') {
      return { format: 'ogg', durationSeconds: remuxOgg(file, outputPath) };
    }
    if (frameAt(file, 0)) return { format: 'mp3', durationSeconds: remuxMp3(file, outputPath) };

    // Mediabunny is slow to load, and only this needs it.
    const { remuxAdts, wholeAdtsFrames } = await import('./adts.ts');
    if (wholeAdtsFrames(file).next().done) throw empty('This recording holds no sound');
    return { format: 'm4a', durationSeconds: await remuxAdts(file, outputPath) };
  } finally {
    file.close();
  }
}
