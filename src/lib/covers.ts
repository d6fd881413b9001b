import type { Cover } from './api/types.ts';

export const HERO_SIZES = '(min-width: 600px) 240px, 160px';

export const srcsetOf = ({ sizes }: Cover) =>
  sizes.map(({ path, width }) => `${path} ${width}w`).join(',');
