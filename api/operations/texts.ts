import { z } from '@hono/zod-openapi';
import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import { printable } from '../platform/http/fields.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import { changeContent, getSiteText } from '../site/index.ts';

const MAX_LENGTH = 20_000;

/** Null goes back to the default. */
const changeText = (db: Database, admin: Viewer, name: string, markdown: string | null) =>
  changeContent(db, async (trx) => {
    const { text } = await getSiteText(trx, name);
    if ((text?.markdown ?? null) === markdown) return;
    await trx.deleteFrom('site_texts').where('name', '=', name).execute();
    if (markdown !== null) {
      await trx
        .insertInto('site_texts')
        .values({ name, markdown, updated_at: Date.now() })
        .execute();
    }
    const detail =
      markdown === null ? `Restored the default ${name} text` : `Edited the ${name} text`;
    await recordAction(trx, admin, { kind: 'settings.change', detail });
  });

export const textRoutes = [
  route({
    method: 'post',
    path: '/admin/texts/{name}',
    summary: 'Replace the text `about` or `agreement`',
    access: 'admin',
    body: z.object({ markdown: z.string().overwrite(printable).min(1).max(MAX_LENGTH) }),
    handle: ({ platform, viewer, params, body }) =>
      changeText(platform.db, viewer, params.name, body.markdown),
  }),
  route({
    method: 'delete',
    path: '/admin/texts/{name}',
    summary: 'Go back to the default text',
    access: 'admin',
    handle: ({ platform, viewer, params }) => changeText(platform.db, viewer, params.name, null),
  }),
];
