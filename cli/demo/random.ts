import { createHash } from 'node:crypto';

export type Random = ReturnType<typeof seededRandom>;

/** The same seed makes the same choices, so every demo looks and sounds the same. */
export function seededRandom(seed: string) {
  let draws = 0;
  const fraction = () =>
    createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    between: (low: number, high: number) => low + (high - low) * fraction(),
    pick: <Items extends readonly [unknown, ...unknown[]]>(items: Items): Items[number] =>
      items[Math.floor(fraction() * items.length)] ?? items[0],
  };
}
