import { DAY_MS } from '../../api/platform/units.ts';

export const HISTORY_DAYS = 3 * 365;
const VOCABULARY = 20_000;
const SYLLABLES = 'ba do fi ka lo me nu pa re si to va wen tar sol min har bel cor dan'.split(' ');

/** The word of this rank, where 0 is the commonest. Each rank has its own spelling. */
export const wordOf = (rank: number) =>
  [...(rank + SYLLABLES.length).toString(SYLLABLES.length)]
    .map((digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)])
    .join('');

/** Seeded, so that every run measures the same site. */
export function createChance(seed: number) {
  let state = seed;
  const fraction = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (count: number) => Math.floor(fraction() * count);
  /** Low numbers far more often than high ones, as with words and hits. */
  const skewed = (count: number) => Math.floor((count + 1) ** fraction()) - 1;
  const words = (count: number) =>
    Array.from({ length: count }, () => wordOf(skewed(VOCABULARY))).join(' ');
  const now = Date.now();

  return {
    fraction,
    below,
    skewed,
    words,
    title: (count: number) => words(count).replace(/^./, (first) => first.toUpperCase()),
    pick: <Item>(items: readonly Item[]) => items[below(items.length)],
    timeSince: (start = now - HISTORY_DAYS * DAY_MS) => start + below(now - start),
    /** Shaped like the product's own, which start with their time. */
    idAt: (time: number) =>
      (time % (10 * 32 ** 8)).toString(32).padStart(9, '0') +
      Array.from({ length: 11 }, () => below(32).toString(32)).join(''),
    distinct<Item>(count: number, draw: () => Item) {
      const drawn = new Set<Item>();
      while (drawn.size < count) drawn.add(draw());
      return [...drawn];
    },
  };
}

export type Chance = ReturnType<typeof createChance>;
