export * from './frame.ts';
export { type MpegHeader, readMpegHeader } from './mpeg-header.ts';
export { oggChecksum } from './ogg-page.ts';
export { createSplitter } from './splitter.ts';
export { trackTitle } from './track-title.ts';
