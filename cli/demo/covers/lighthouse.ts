const SEA = '#0a3140';
const CREAM = '#fbf0d9';
const RED = '#e5482f';

const glints = [26, 18, 22, 11].map(
  (width, row) =>
    `<rect x="${66 - width / 2}" y="${85 + row * 3.5}" width="${width}" height="1.1" rx=".55" fill="#ffc94d" opacity="${0.9 - row * 0.18}"/>`,
);

export const lighthouse = `
  <rect width="100" height="100" fill="#12606d"/>
  <circle cx="66" cy="29" r="50" fill="#17707b"/>
  <circle cx="66" cy="29" r="33" fill="#1e8188"/>
  <circle cx="66" cy="29" r="18" fill="#2b9493"/>
  <path d="M66 29L0 6V52z" fill="#ffc94d"/>
  <path d="M66 29L0 19V39z" fill="#ffe39a"/>
  <path d="M66 29L100 17V41z" fill="#ffc94d"/>
  <clipPath id="tower"><path d="M60 35H72L76.5 80H55.5z"/></clipPath>
  <g clip-path="url(#tower)">
    <rect x="50" y="35" width="30" height="45" fill="${CREAM}"/>
    <path d="M50 47L80 39V48L50 56zM50 65L80 57V66L50 74z" fill="${RED}"/>
    <rect x="68" y="35" width="12" height="45" fill="${SEA}" opacity=".16"/>
  </g>
  <rect x="61.5" y="24" width="9" height="10" fill="#fffbee"/>
  <path d="M59.5 24.5a6.5 6.5 0 0 1 13 0z" fill="${RED}"/>
  <rect x="57.5" y="33" width="17" height="2.6" rx=".6" fill="${SEA}"/>
  <path d="M0 82H40L49 76H84L91 82H100V100H0z" fill="${SEA}"/>
  <path d="M21 78V62L31 78zM19.5 78V67L13.5 78z" fill="${CREAM}"/>
  <path d="M12 79.2H32L29.5 82H14.5z" fill="${RED}"/>
  ${glints.join('')}`;
