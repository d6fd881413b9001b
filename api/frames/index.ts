export { readAdtsHeader } from './adts-header.ts';
export * from './frame.ts';
export { type MpegHeader, readMpegHeader } from './mpeg-header.ts';
export { oggChecksum } from './ogg-page.ts';
export { OPUS_SAMPLE_RATE } from './opus-packets.ts';
export { createSplitter } from './splitter.ts';
export { trackTitle } from './track-title.ts';
