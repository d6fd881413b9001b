import { z } from '@hono/zod-openapi';

/** Every size is square. */
export const LOGO_FILES = {
  mark: { name: '96.webp', px: 96, format: 'webp' },
  icon: { name: '48.png', px: 48, format: 'png' },
  large: { name: '512.png', px: 512, format: 'png' },
} as const;

export const logoSchema = z.object({
  mark_path: z.string().describe('96 px, WebP.'),
  icon_path: z.string().describe('48 px, PNG.'),
  large_path: z.string().describe('512 px, PNG.'),
});

export const presentLogo = (id: string) => ({
  mark_path: `/media/logo/${id}/${LOGO_FILES.mark.name}`,
  icon_path: `/media/logo/${id}/${LOGO_FILES.icon.name}`,
  large_path: `/media/logo/${id}/${LOGO_FILES.large.name}`,
});
