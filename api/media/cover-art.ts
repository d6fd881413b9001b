import { createHash } from 'node:crypto';

const WAVES = 5;

/** A sun over rolling waves, as SVG. It has no lettering, since a server may have no fonts. */
export function drawCover(seed: string, sizePx: number): string {
  const bytes = createHash('sha256').update(seed).digest();
  let used = 0;
  const between = (low: number, high: number) =>
    low + ((high - low) * bytes.readUInt8(used++)) / 255;
  const hsl = (hue: number, saturation: number, lightness: number) =>
    `hsl(${Math.round(hue + 360) % 360},${Math.round(saturation)}%,${Math.round(lightness)}%)`;

  // From teal through violet to red: yellows and greens turn muddy as they darken.
  const hue = between(175, 375);
  const sun = `cx="${between(26, 74)}" cy="${between(34, 44)}"`;
  const sunRadius = between(12, 17);
  const rings = [1, 2, 3, 4].map(
    (ring) =>
      `<circle ${sun} r="${sunRadius + ring * 11}" fill="#fff" fill-opacity="${0.13 - ring * 0.02}"/>`,
  );
  const waves = Array.from({ length: WAVES }, (_, index) => {
    const [length, rise, start] = [between(38, 62), between(4, 10), between(-70, -10)];
    const crest = `q${length / 2} ${-rise} ${length} 0${`t${length} 0`.repeat(4)}`;
    const fill = hsl(hue + 12 - index * 7, 62 - index * 3, 50 - index * 9);
    return `<path d="M${start} ${53 + index * 9.5}${crest}V100H${start}z" fill="${fill}"/>`;
  });

  return `<svg xmlns="http://www.w3.org/2000/svg" width="${sizePx}" height="${sizePx}" viewBox="0 0 100 100">
    <linearGradient id="sky" x2="0" y2="0.6">
      <stop stop-color="${hsl(hue + 10, 70, 58)}"/>
      <stop offset="1" stop-color="${hsl(hue + 60, 90, 76)}"/>
    </linearGradient>
    <rect width="100" height="100" fill="url(#sky)"/>
    ${rings.join('')}
    <circle ${sun} r="${sunRadius}" fill="#fff8ea"/>
    ${waves.join('')}
  </svg>`;
}
