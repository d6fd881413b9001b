const ripples = Array.from({ length: 6 }, (_, row) => {
  const halfWidth = 13 - row * 2;
  return `<path d="M${62 - halfWidth} ${72 + row * 4.5}h${halfWidth * 2}"/>`;
});

export const moon = `
  <rect width="100" height="100" fill="#1b2559"/>
  <g fill="none" stroke="#ffe9a8">
    <circle cx="62" cy="34" r="22" stroke-opacity=".35"/>
    <circle cx="62" cy="34" r="30" stroke-opacity=".2"/>
    <circle cx="62" cy="34" r="38" stroke-opacity=".1"/>
  </g>
  <circle cx="62" cy="34" r="15" fill="#ffe9a8"/>
  <rect y="67" width="100" height="33" fill="#0d1333"/>
  <g stroke="#ffe9a8" stroke-width="1.4" stroke-linecap="round">${ripples.join('')}</g>
  <path d="M25 38V64H11zM27 45V64H37z" fill="#f4f1ff"/>
  <path d="M9 66H40L35 72H14z" fill="#ff7a59"/>`;
