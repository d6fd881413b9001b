const INDIGO = '#1c3766';
const PAPER = '#f6ecd9';

const scale = (x: number, y: number) =>
  [10, 7.2, 4.4, 1.6].map((radius) => `<circle cx="${x}" cy="${y}" r="${radius}"/>`).join('');

/** Seigaiha, the pattern of overlapping waves. */
const waves = Array.from({ length: 7 }, (_, row) =>
  Array.from({ length: 6 }, (_, column) => scale(column * 20 + (row % 2) * 10, 80 + row * 5)),
);

export const fuji = `
  <rect width="100" height="100" fill="${PAPER}"/>
  <circle cx="66" cy="31" r="20" fill="#dd3b2a"/>
  <clipPath id="peak"><path d="M-6 78Q23 62 36 33H47Q62 62 98 78V90H-6z"/></clipPath>
  <g clip-path="url(#peak)">
    <rect width="100" height="100" fill="#5a86b5"/>
    <path d="M20 30H64V50L55 52L50 46L46 53L41.5 46L37 53L33.5 46L27 52z" fill="#fff"/>
  </g>
  <g stroke="#e3b962" stroke-width="3.4" stroke-linecap="round">
    <path d="M9 20H27M17 23.2H35M72 55H93M65 58.2H82"/>
  </g>
  <g fill="${INDIGO}" stroke="${PAPER}" stroke-width=".8">${waves.flat().join('')}</g>`;
