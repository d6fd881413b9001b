const GREEN = '#1f4d3a';
const CREAM = '#fdf3dc';
const TOMATO = '#e2492d';
const YELLOW = '#f7b928';

const segments = Array.from(
  { length: 8 },
  (_, index) =>
    `<path d="M2.6 0L14.6 -4.9A15.4 15.4 0 0 1 14.6 4.9z" transform="rotate(${index * 45})"/>`,
);

const peas = [-9.5, 0, 9.5].map((x) => `<circle cx="${x}" r="4.3" fill="#b5d86b"/>`);

/** Four tiles: a lemon, a tomato, a pea pod and a fried egg. */
export const pantry = `
  <rect width="100" height="100" fill="${GREEN}"/>
  <rect x="50" width="50" height="50" fill="#f9cdbd"/>
  <rect y="50" width="50" height="50" fill="${YELLOW}"/>
  <rect x="50" y="50" width="50" height="50" fill="${TOMATO}"/>
  <g transform="translate(25 25)" fill="${YELLOW}">
    <circle r="19"/><circle r="16.8" fill="${CREAM}"/>${segments.join('')}
  </g>
  <g transform="translate(75 27)">
    <ellipse rx="18.5" ry="16.5" fill="${TOMATO}"/>
    <path d="M-1 -21H1.5L1.5 -16.5L10 -17L5 -13L8 -7.5L1.5 -10.5L-2 -5L-3.5 -11L-11 -10.5L-5 -14L-8 -18.5L-1 -16.5z" fill="${GREEN}"/>
    <path d="M-13.5 1A13.5 12 0 0 0 -6 11" fill="none" stroke="#f9cdbd" stroke-width="1.8" stroke-linecap="round"/>
  </g>
  <g transform="translate(25 75) rotate(-45)">
    <path d="M-25 0Q0 -20 25 0Q0 20 -25 0z" fill="${GREEN}"/>${peas.join('')}
  </g>
  <g transform="translate(75 75)">
    <path d="M-18 -3C-19 -14 -8 -20 1 -17S19 -13 18 -1S13 19 1 18S-17 10 -18 -3z" fill="${CREAM}"/>
    <circle cx="1.5" cy="1" r="8" fill="${YELLOW}"/>
  </g>`;
