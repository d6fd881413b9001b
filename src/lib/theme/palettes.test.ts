import { expect, test } from 'vitest';
import { SCHEMES } from './choice.ts';
import { paletteOf } from './palettes.ts';

/** WCAG 2's relative luminance. */
function luminance(hex) {
  const [red, green, blue] = [...Buffer.from(hex.slice(1), 'hex')]
    .map((byte) => byte / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colors) {
  const [darker, lighter] = colors.map(luminance).sort((one, other) => one - other);
  return (lighter + 0.05) / (darker + 0.05);
}

test.each(
  SCHEMES.flatMap((scheme) => [
    [scheme, 'light'],
    [scheme, 'dark'],
  ]),
)('text is readable in %s %s', (scheme, shade) => {
  const palette = paletteOf(scheme, shade);
  expect(contrast(palette['on-primary'], palette.primary)).toBeGreaterThanOrEqual(4.5);
  for (const text of ['on-surface', 'on-surface-variant', 'link', 'error', 'secondary']) {
    for (const ground of ['surface', 'surface-variant']) {
      expect(
        contrast(palette[text], palette[ground]),
        `${text} on ${ground}`,
      ).toBeGreaterThanOrEqual(4.5);
    }
  }
  for (const icon of ['info', 'success', 'warning', 'accent']) {
    expect(contrast(palette[icon], palette.surface), icon).toBeGreaterThanOrEqual(3);
  }
});

test('the default palette has the colours of the design', () => {
  expect(paletteOf('default', 'light')).toMatchObject({
    primary: '#ff6b35',
    info: '#0891b2',
    success: '#16a34a',
    warning: '#ea580c',
  });
  expect(paletteOf('default', 'dark').primary).toBe('#ffb690');
});
