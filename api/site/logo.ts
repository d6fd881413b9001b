import { z } from '@hono/zod-openapi';

/** Every size is square. Phones cut an icon to a shape, so there the logo fills only a `share`. */
export const LOGO_FILES = {
  mark: { name: '96.webp', px: 96, format: 'webp' },
  icon: { name: '48.png', px: 48, format: 'png' },
  large: { name: '512.png', px: 512, format: 'png' },
  app: { name: '192.png', px: 192, format: 'png' },
  maskable: { name: 'maskable.png', px: 512, format: 'png', share: 0.56 },
  apple: { name: 'apple.png', px: 180, format: 'png', share: 0.8 },
} as const;

export const logoSchema = z.object({
  mark_path: z.string().describe('96 px, WebP.'),
  icon_path: z.string().describe('48 px, PNG.'),
  large_path: z.string().describe('512 px, PNG.'),
  app_path: z.string().describe('192 px, PNG.'),
  maskable_path: z.string().describe('512 px, opaque PNG, safe to cut to a circle.'),
  apple_path: z.string().describe('180 px, opaque PNG.'),
});

export const presentLogo = (id: string) => ({
  mark_path: `/media/logo/${id}/${LOGO_FILES.mark.name}`,
  icon_path: `/media/logo/${id}/${LOGO_FILES.icon.name}`,
  large_path: `/media/logo/${id}/${LOGO_FILES.large.name}`,
  app_path: `/media/logo/${id}/${LOGO_FILES.app.name}`,
  maskable_path: `/media/logo/${id}/${LOGO_FILES.maskable.name}`,
  apple_path: `/media/logo/${id}/${LOGO_FILES.apple.name}`,
});
