import { SCHEMES } from './choice.ts';
import { paletteOf, type Shade } from './palettes.ts';

const declare = (tokens: [string, string][]) =>
  tokens.map(([name, color]) => `--${name}:${color}`).join(';');

const base = (shade: Shade) =>
  `color-scheme:${shade};${declare(Object.entries(paletteOf('default', shade)))}`;

/** Each scheme names only the colours in which it differs from the default. */
function schemeRules(shade: Shade) {
  const usual: Record<string, string> = paletteOf('default', shade);
  return SCHEMES.filter((scheme) => scheme !== 'default').map((scheme) => {
    const own = Object.entries(paletteOf(scheme, shade)).filter(
      ([name, color]) => color !== usual[name],
    );
    return `[data-scheme=${scheme}][data-theme=${shade}]{${declare(own)}}`;
  });
}

/** Every palette as custom properties. The `html` rules serve pages where no script runs. */
export const PALETTE_CSS = [
  `html,[data-theme=light]{${base('light')}}`,
  `@media (prefers-color-scheme:dark){html{${base('dark')}}}`,
  `[data-theme=dark]{${base('dark')}}`,
  ...schemeRules('light'),
  ...schemeRules('dark'),
].join('');
