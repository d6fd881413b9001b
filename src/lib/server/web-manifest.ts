import type { Site } from '../api/types.ts';
import { paletteOf } from '../theme/palettes.ts';

export const appIconsOf = ({ logo }: Site) => ({
  small: logo?.app_path ?? '/icons/192.png',
  large: logo?.large_path ?? '/icons/512.png',
  maskable: logo?.maskable_path ?? '/icons/maskable.png',
  apple: logo?.apple_path ?? '/icons/apple.png',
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
    description: site.description || `Radio programs and podcasts on ${site.name}.`,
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
