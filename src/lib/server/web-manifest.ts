import type { Site } from '../api/types.ts';
import { paletteOf } from '../theme/palettes.ts';

export const appIconsOf = (_site: Site) => ({
  small: '/icons/192.png',
  large: '/icons/512.png',
  maskable: '/icons/maskable.png',
  apple: '/icons/apple.png',
});

const png = (src: string, px: number, purpose = 'any') => ({
  src,
  sizes: `${px}x${px}`,
  type: 'image/png',
  purpose,
});

export function webManifestOf(site: Site) {
  const { small, large, maskable } = appIconsOf(site);
  const { surface } = paletteOf('default', 'light');
  return {
    id: '/',
    name: site.name,
    short_name: site.name,
    description: `Radio programs and podcasts on ${site.name}.`,
    lang: 'en',
    start_url: '/',
    scope: '/',
    display: 'standalone',
    theme_color: surface,
    background_color: surface,
    categories: ['music', 'entertainment'],
    icons: [png(small, 192), png(large, 512), png(maskable, 512, 'maskable')],
    shortcuts: [
      { name: 'Downloads', url: '/downloads' },
      { name: 'Live', url: '/live' },
      { name: 'Search', url: '/search' },
    ],
  };
}
