import { z } from '@hono/zod-openapi';

/** As much of a member as naming them and linking to them takes. */
export const bylineSchema = z.object({ id: z.string(), user_id: z.string(), name: z.string() });

/** From the columns of a left join, which may have found nobody. */
export const presentByline = (id: string | null, handle: string | null, name: string | null) =>
  id && handle && name ? { id, user_id: handle, name } : null;
