// The only place that runs ffmpeg.
export { writeDataSaver, writeEmbeddedPicture, writeMp3 } from './encode.ts';
export { inspectFfmpeg } from './inventory.ts';
export { measureSound, type Sound } from './measure.ts';
export { hasFfmpeg } from './presence.ts';
export { probeAudio } from './probe.ts';
export { FfmpegError } from './run.ts';
export { convertStreams, type StreamFile } from './streams.ts';
