const grooves = Array.from({ length: 9 }, (_, ring) => `<circle r="${18.5 + ring * 2.4}"/>`);

export const record = `
  <rect width="100" height="100" fill="#ff5c8a"/>
  <path d="M100 0V100H0z" fill="#ff7a3d"/>
  <g transform="translate(46 54)">
    <circle r="40" fill="#17121c"/>
    <path d="M0 0L-36.3 -16.9A40 40 0 0 1 -16.9 -36.3zM0 0L36.3 16.9A40 40 0 0 1 16.9 36.3z" fill="#3d3348"/>
    <g fill="none" stroke="#6a5c78" stroke-width=".3">${grooves.join('')}</g>
    <circle r="15" fill="#ffdd3c"/>
    <path d="M3.5 -11L-7 2H-1L-3.5 11L7 -2H1z" fill="#17121c"/>
  </g>
  <circle cx="87" cy="14" r="7.5" fill="#17121c"/>
  <g fill="none" stroke="#fff6ea" stroke-linecap="round" stroke-linejoin="round">
    <path d="M87 14V50L75 64" stroke-width="2"/>
    <path d="M75.5 63.4L71 68.7" stroke-width="5"/>
  </g>
  <circle cx="87" cy="14" r="3.5" fill="#fff6ea"/>`;
