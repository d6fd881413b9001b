import type { Scheme } from './choice.ts';

export type Shade = 'light' | 'dark';

const STATUS = {
  light: { error: '#c2261d', info: '#0891b2', success: '#16a34a', warning: '#ea580c' },
  dark: { error: '#ffb4ab', info: '#67d4ec', success: '#6edb8f', warning: '#fdba74' },
};

type Colors = [
  primary: string,
  onPrimary: string,
  link: string,
  secondary: string,
  accent: string,
  surface: string,
  surfaceVariant: string,
  onSurface: string,
  onSurfaceVariant: string,
];

// A bright primary is too pale for text, so each has a text colour to carry and a shade for links.
// prettier-ignore
const COLORS: Record<Scheme, Record<Shade, Colors>> = {
  default: {
    light: ['#ff6b35', '#2a1005', '#b13a0b', '#77574a', '#0f766e', '#fffdfb', '#f6f0eb', '#211a16', '#62564f'],
    dark:  ['#ffb690', '#3b1400', '#ffb690', '#e7bdab', '#5eead4', '#161211', '#26201d', '#f3ebe6', '#bcaea6'],
  },
  blue: {
    light: ['#2563eb', '#ffffff', '#1d4fd0', '#535f78', '#b45309', '#fcfdff', '#eef2f9', '#171c26', '#525b6b'],
    dark:  ['#a6c4ff', '#06225c', '#a6c4ff', '#bcc7e0', '#fcd34d', '#101319', '#1d222c', '#e9edf6', '#aab3c5'],
  },
  green: {
    light: ['#15803d', '#ffffff', '#126e35', '#506352', '#7e22ce', '#fcfefb', '#edf4ec', '#161d17', '#505d52'],
    dark:  ['#86e0a0', '#04301a', '#86e0a0', '#b7ccb8', '#d8b4fe', '#0f1411', '#1b241e', '#e7f0e8', '#a7b6aa'],
  },
  purple: {
    light: ['#7c3aed', '#ffffff', '#6929d4', '#635a75', '#be185d', '#fefcff', '#f3effa', '#1d1926', '#5c556b'],
    dark:  ['#ccb6ff', '#2c0f66', '#ccb6ff', '#cdc2e0', '#f9a8d4', '#141119', '#231e2d', '#efeaf7', '#b5adc6'],
  },
  orange: {
    light: ['#f59e0b', '#2b1800', '#8f4d00', '#705c3e', '#1d4ed8', '#fffdf8', '#f8f1e3', '#201b12', '#605746'],
    dark:  ['#ffc966', '#382200', '#ffc966', '#ddc3a0', '#93c5fd', '#16130d', '#262117', '#f3ecdf', '#bbb09b'],
  },
  red: {
    light: ['#d42323', '#ffffff', '#b51b1b', '#775654', '#0e7490', '#fffcfc', '#f9efee', '#231918', '#655352'],
    dark:  ['#ff9d96', '#47090a', '#ff9d96', '#e7bdb9', '#67e8f9', '#171111', '#281e1d', '#f5eae9', '#c0acaa'],
  },
  pink: {
    light: ['#d02472', '#ffffff', '#b01a5e', '#745662', '#4338ca', '#fffcfd', '#faeef3', '#22191d', '#64535a'],
    dark:  ['#ffaed0', '#4a0828', '#ffaed0', '#e2bdca', '#a5b4fc', '#171114', '#281d23', '#f5e9ee', '#bfabb4'],
  },
};

export function paletteOf(scheme: Scheme, shade: Shade) {
  const [
    primary,
    onPrimary,
    link,
    secondary,
    accent,
    surface,
    surfaceVariant,
    onSurface,
    onSurfaceVariant,
  ] = COLORS[scheme][shade];
  return {
    primary,
    'on-primary': onPrimary,
    link,
    secondary,
    accent,
    ...STATUS[shade],
    surface,
    'surface-variant': surfaceVariant,
    'on-surface': onSurface,
    'on-surface-variant': onSurfaceVariant,
  };
}
