import { seededRandom } from '../random.ts';

const random = seededRandom('stars');
const stars = Array.from(
  { length: 60 },
  () =>
    `<circle cx="${random.between(2, 98)}" cy="${random.between(2, 98)}" r="${random.between(0.12, 0.42)}"/>`,
);

const bands = ['#ffd9a0', '#ffb27d', '#ff8a73', '#ee5f84', '#b845a0', '#7136a8'].map(
  (fill, row) => `<path d="M20 ${16 + row * 9}q30 12 60 0V80H20z" fill="${fill}"/>`,
);

/** The far half of the rings goes behind the planet, the near half before it. */
const rings = (sweep: 0 | 1) => `
  <path d="M6 50A44 12 0 0 ${sweep} 94 50" fill="none" stroke="#8fe8e0" stroke-width=".9"/>
  <path d="M12 50A38 9 0 0 ${sweep} 88 50" fill="none" stroke="#fff4e0" stroke-width="2.4"/>`;

export const planet = `
  <radialGradient id="space" r=".75">
    <stop stop-color="#322477"/><stop offset="1" stop-color="#0d0b2b"/>
  </radialGradient>
  <rect width="100" height="100" fill="url(#space)"/>
  <g fill="#d9d4ff">${stars.join('')}</g>
  <clipPath id="globe"><circle cx="50" cy="50" r="26"/></clipPath>
  <g transform="rotate(-22 50 50)">
    ${rings(1)}<g clip-path="url(#globe)">${bands.join('')}</g>${rings(0)}
  </g>
  <circle cx="80" cy="81" r="4.5" fill="#8fe8e0"/>
  <path d="M18 11q0 6 6 6q-6 0-6 6q0-6-6-6q6 0 6-6z" fill="#fff4e0"/>`;
