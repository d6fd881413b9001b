import { readSaved } from '../device-storage.ts';

export const MODES = ['system', 'light', 'dark'] as const;
export const SCHEMES = ['default', 'blue', 'green', 'purple', 'orange', 'red', 'pink'] as const;

type Mode = (typeof MODES)[number];
export type Scheme = (typeof SCHEMES)[number];

export const MODE_KEY = 'theme-mode';
export const SCHEME_KEY = 'color-scheme';
export const DARK_QUERY = '(prefers-color-scheme: dark)';

interface Theme {
  mode: Mode;
  scheme: Scheme;
  /** What the mode comes to on this device. */
  shade: 'light' | 'dark';
}

/** Accepts only known names, wherever they came from. */
export function resolveTheme(modeName: unknown, schemeName: unknown): Theme {
  const mode = MODES.find((known) => known === modeName) ?? 'system';
  const scheme = SCHEMES.find((known) => known === schemeName) ?? 'default';
  const deviceShade = matchMedia(DARK_QUERY).matches ? 'dark' : 'light';
  return { mode, scheme, shade: mode === 'system' ? deviceShade : mode };
}

export const savedTheme = () => resolveTheme(readSaved(MODE_KEY), readSaved(SCHEME_KEY));

export function applyTheme({ dataset }: HTMLElement, { scheme, shade }: Theme) {
  dataset.scheme = scheme;
  dataset.theme = shade;
  dataset.mantineColorScheme = shade;
}
