import { z } from '@hono/zod-openapi';
import { logoSchema, presentLogo } from './logo.ts';
import type { loadSite } from './site.ts';

/** The settings that anyone may read. */
export const publicSettingsSchema = z.object({
  name: z.string(),
  description: z.string(),
  logo: logoSchema.nullable(),
  registration_open: z.boolean(),
  programs_need_approval: z.boolean(),
});

export const publicSettings = (site: Awaited<ReturnType<typeof loadSite>>) => ({
  name: site.name,
  description: site.description,
  logo: site.logo_id ? presentLogo(site.logo_id) : null,
  registration_open: site.registration_open === 1,
  programs_need_approval: site.programs_need_approval === 1,
});
