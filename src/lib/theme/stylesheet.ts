import { SCHEMES, type Scheme } from './choice.ts';
import { paletteOf, type Shade } from './palettes.ts';

function rule(selector: string, scheme: Scheme, shade: Shade) {
  const tokens = Object.entries(paletteOf(scheme, shade)).map(
    ([name, color]) => `--${name}:${color}`,
  );
  return `${selector}{color-scheme:${shade};${tokens.join(';')}}`;
}

/** Every palette as custom properties. The first two rules serve pages where no script runs. */
export const PALETTE_CSS = [
  rule('html', 'default', 'light'),
  `@media (prefers-color-scheme:dark){${rule('html', 'default', 'dark')}}`,
  ...SCHEMES.flatMap((scheme) =>
    (['light', 'dark'] as const).map((shade) =>
      rule(`[data-scheme=${scheme}][data-theme=${shade}]`, scheme, shade),
    ),
  ),
].join('');
