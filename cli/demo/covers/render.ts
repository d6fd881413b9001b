import sharp from 'sharp';

/** The smallest size that podcast directories accept. */
const SIZE_PX = 1400;

/** `shapes` is SVG on a 100 by 100 canvas. It has no lettering, since a server may have no fonts. */
export async function renderCover(shapes: string): Promise<Uint8Array<ArrayBuffer>> {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE_PX}" height="${SIZE_PX}" viewBox="0 0 100 100">${shapes}</svg>`;
  const picture = sharp(Buffer.from(svg)).jpeg({ quality: 95, chromaSubsampling: '4:4:4' });
  return new Uint8Array(await picture.toBuffer());
}
