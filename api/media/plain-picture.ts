import sharp from 'sharp';
import { Problem } from '../platform/http/problem.ts';

const MAX_PX = 1400;

/** A picture in its own shape, as a JPEG with no metadata. */
export async function plainJpeg(path: string): Promise<Buffer> {
  const picture = sharp(path);
  const facts = await picture.metadata().catch(() => undefined);
  // Drawing an SVG can take any amount of time.
  if (!facts || facts.format === 'svg') {
    throw new Problem(415, 'This file is not a JPEG, PNG, WebP or GIF picture.');
  }
  return picture
    .autoOrient()
    .resize(MAX_PX, MAX_PX, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#fff' })
    .jpeg({ quality: 82 })
    .toBuffer()
    .catch(() => {
      throw new Problem(422, 'This picture is damaged or cut off.');
    });
}
