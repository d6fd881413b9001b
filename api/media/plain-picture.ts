import { stat } from 'node:fs/promises';
import { renderPicture } from './picture-input.ts';

const MAX_PX = 1400;

/** A picture in its own shape, as a JPEG with no metadata. */
export const plainJpeg = async (path: string): Promise<Buffer> =>
  renderPicture({ path, sizeBytes: (await stat(path)).size }, { field: 'picture' }, (picture) =>
    picture
      .autoOrient()
      .resize(MAX_PX, MAX_PX, { fit: 'inside', withoutEnlargement: true })
      .flatten({ background: '#fff' })
      .jpeg({ quality: 82 })
      .toBuffer(),
  );
