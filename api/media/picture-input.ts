import type { Sharp } from 'sharp';
import { invalid } from '../platform/http/problem.ts';
import { MB } from '../platform/units.ts';
import { loadSharp } from './load-sharp.ts';

export const MAX_PICTURE_BYTES = 25 * MB;

const MAX_PIXELS = 120_000_000;
const ACCEPTED_FORMATS = ['jpeg', 'png', 'webp', 'gif', 'tiff', 'heif'];

/** Checks a picture by its content and has it rendered. Any refusal is about the form's `field`. */
export async function renderPicture<Rendered>(
  { path, sizeBytes }: { path: string; sizeBytes: number },
  { field, ideal = '' }: { field: string; ideal?: string },
  render: (picture: Sharp, size: { width: number; height: number }) => Promise<Rendered>,
): Promise<Rendered> {
  const unusable = (cause: string, status = 415) =>
    invalid(field, `${cause} Use a JPEG, PNG or WebP picture${ideal}.`, status);

  if (sizeBytes === 0) throw unusable('This file is empty.', 422);
  const sharp = await loadSharp();
  const picture = sharp(path, { limitInputPixels: false, failOn: 'error' });
  const facts = await picture.metadata().catch(() => undefined);
  if (!facts || !ACCEPTED_FORMATS.includes(facts.format)) {
    throw unusable(
      facts
        ? `${facts.format.toUpperCase()} is not accepted.`
        : 'This file is not a picture that can be read.',
    );
  }
  if (facts.compression === 'hevc') throw unusable('HEIC is not accepted.');
  if (facts.width * facts.height > MAX_PIXELS) {
    throw unusable(`This picture is larger than the limit of ${MAX_PIXELS / 1e6} megapixels.`, 413);
  }
  return render(picture, facts.autoOrient).catch(() => {
    throw unusable('This picture is damaged or cut off.', 422);
  });
}
