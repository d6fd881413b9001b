import type { Sharp } from 'sharp';
import { drawCover } from './cover-art.ts';
import { loadSharp } from './load-sharp.ts';

export const PAGE_WIDTHS = [96, 192, 320, 480, 640];
/** The sizes that podcast directories accept. */
export const FEED_PX = { min: 1400, max: 3000 };
export const COVER_FILES = ['cover.jpg', 'share.jpg', ...PAGE_WIDTHS.map((px) => `${px}.webp`)];

export interface RenderedCover {
  color: string;
  files: { name: string; content: Buffer }[];
}

// Setting the density alone would keep the original's EXIF, with the place a photo was taken.
const feedJpeg = (square: Sharp) =>
  square.withDensity(72).withExif({}).jpeg({ quality: 85 }).toBuffer();

/** Upright, cropped square, in sRGB and with no transparency, which Apple refuses. */
export function squareJpeg(picture: Sharp, sizePx: number) {
  const square = picture.autoOrient().resize(sizePx, sizePx).flatten({ background: '#fff' });
  return feedJpeg(square.toColourspace('srgb'));
}

/** Every file of a cover, from its largest. */
export async function renderSizes(master: Buffer): Promise<RenderedCover> {
  const sharp = await loadSharp();
  const scaled = (px: number) => sharp(master).resize(px);
  const file = async (name: string, image: Sharp) => ({ name, content: await image.toBuffer() });
  const { r, g, b } = (await sharp(await scaled(48).toBuffer()).stats()).dominant;
  const smaller = await Promise.all([
    file('share.jpg', scaled(600).jpeg({ quality: 80 })),
    ...PAGE_WIDTHS.map((px) => file(`${px}.webp`, scaled(px).webp({ quality: 68 }))),
  ]);
  return {
    color: `#${Buffer.from([r, g, b]).toString('hex')}`,
    files: [{ name: 'cover.jpg', content: master }, ...smaller],
  };
}

export async function renderDrawing(seed: string): Promise<RenderedCover> {
  const sharp = await loadSharp();
  // The drawing is square and opaque already.
  const drawing = sharp(Buffer.from(drawCover(seed, FEED_PX.min))).removeAlpha();
  return renderSizes(await feedJpeg(drawing));
}
