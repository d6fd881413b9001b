export const ICY_INTERVAL_BYTES = 16000;

const UNIT_BYTES = 16;
const MAX_TITLE_BYTES = 255 * UNIT_BYTES - "StreamTitle='';\0".length;
const NO_CHANGE = Buffer.from([0]);

/** A title as players expect it between stretches of audio: a length byte, then padded text. */
export function icyBlock(title: string): Buffer {
  // ICY has no escapes: players end the title at the first "';" or NUL.
  const safe = title.replaceAll('\0', '').replaceAll("';", '’;');
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(MAX_TITLE_BYTES));
  const text = `StreamTitle='${safe.slice(0, read)}';`;
  // Always some padding: Icecast overwrites a block's last byte.
  const units = Math.floor(Buffer.byteLength(text) / UNIT_BYTES) + 1;
  const block = Buffer.alloc(1 + units * UNIT_BYTES);
  block.writeUInt8(units);
  block.write(text, 1);
  return block;
}

/** Puts titles into one listener's audio. A block is sent once, until another Buffer is given. */
export function createIcyWeaver(): (audio: Buffer, block: Buffer) => Buffer {
  let bytesUntilBlock = ICY_INTERVAL_BYTES;
  let lastSent: Buffer | undefined;

  return (audio, block) => {
    if (audio.length < bytesUntilBlock) {
      bytesUntilBlock -= audio.length;
      return audio;
    }
    const parts: Buffer[] = [];
    let rest = audio;
    while (rest.length >= bytesUntilBlock) {
      parts.push(rest.subarray(0, bytesUntilBlock), block === lastSent ? NO_CHANGE : block);
      rest = rest.subarray(bytesUntilBlock);
      bytesUntilBlock = ICY_INTERVAL_BYTES;
      lastSent = block;
    }
    bytesUntilBlock -= rest.length;
    return Buffer.concat([...parts, rest]);
  };
}
