import { trackTitle } from './track-title.ts';

/** Opus counts time at this rate, whatever was fed to the encoder. */
export const OPUS_SAMPLE_RATE = 48000;
const MAX_PACKET_SAMPLES = 5760;
const MAX_COMMENTS = 1000;

// Samples in a frame for each of the 32 configurations (RFC 6716, section 3.1).
const SILK = [480, 960, 1920, 2880];
const HYBRID = [480, 960];
const CELT = [120, 240, 480, 960];
const FRAME_SAMPLES = [SILK, SILK, SILK, HYBRID, HYBRID, CELT, CELT, CELT, CELT].flat();

export function packetSamples(packet: Buffer): number {
  const toc = packet[0];
  if (toc === undefined) return 0;
  const frameCount = [1, 2, 2][toc & 3] ?? (packet[1] ?? 0) & 0x3f;
  return Math.min(frameCount * (FRAME_SAMPLES[toc >> 3] ?? 0), MAX_PACKET_SAMPLES);
}

/** What an OpusTags packet says is playing, or '' (RFC 7845, section 5.2). */
export function titleInTags(packet: Buffer): string {
  const lengthAt = (at: number) => (at + 4 <= packet.length ? packet.readUInt32LE(at) : 0);
  const countAt = 12 + lengthAt(8); // behind the magic and the vendor's name
  const count = Math.min(lengthAt(countAt), MAX_COMMENTS);
  const comments: string[] = [];
  for (let at = countAt + 4; comments.length < count; at += 4 + lengthAt(at)) {
    const end = at + 4 + lengthAt(at);
    if (end > packet.length) break;
    comments.push(packet.toString('utf8', at + 4, end));
  }
  const valueOf = (key: string) =>
    comments.find((text) => text.slice(0, key.length).toUpperCase() === key)?.slice(key.length);
  return trackTitle(valueOf('ARTIST=') ?? '', valueOf('TITLE=') ?? '');
}
