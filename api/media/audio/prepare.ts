import { identify } from './identify.ts';
import { InputFile } from './input-file.ts';
import { prepareM4a } from './m4a/prepare.ts';
import { prepareMp3 } from './mp3/prepare.ts';
import type { PreparedAudio } from './prepared-audio.ts';
import { prepareWav } from './wav/prepare.ts';

export async function prepare(inputPath: string, outputPath: string): Promise<PreparedAudio> {
  const file = new InputFile(inputPath);
  try {
    switch (identify(file)) {
      case 'mp3':
        return await prepareMp3(file);
      case 'm4a':
        return prepareM4a(file, outputPath);
      case 'wav':
        return await prepareWav(file);
    }
  } finally {
    file.close();
  }
}
