import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { listFiles } from './folders.mjs';

const TEXT_FILE = /\.(css|html|js|json|mjs|svg|txt|webmanifest|xml)$/;

/** @param {string} file */
async function compress(file) {
  const content = readFileSync(file);
  writeFileSync(`${file}.br`, await promisify(brotliCompress)(content));
  const gzipped = await promisify(gzip)(content, { level: constants.Z_BEST_COMPRESSION });
  writeFileSync(`${file}.gz`, gzipped);
}

/**
 * Writes `.br` and `.gz` beside each text file, at levels too slow to use on every request.
 * @param {string} folder
 */
export async function precompress(folder) {
  const textFiles = listFiles(folder).filter((file) => TEXT_FILE.test(file));
  await Promise.all(textFiles.map(compress));
}
