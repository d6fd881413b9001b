import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { bylineSchema, presentByline } from '../platform/http/byline.ts';
import { byNumber, lowered, tablePage, tableQuery } from '../platform/http/table.ts';
import { isoTime } from '../platform/units.ts';
import { ACTION_KINDS, type ActionKind } from './kinds.ts';

export const entrySchema = z
  .object({
    id: z.string(),
    kind: z.enum(ACTION_KINDS),
    admin: bylineSchema
      .nullable()
      .describe('Null once their account is deleted, and for an act on the server.'),
    member: bylineSchema.nullable().describe('Whose account or words it was about.'),
    target_id: z.string().nullable(),
    title: z.string().describe('What the target was called at the time.'),
    detail: z.string(),
    created_at: z.iso.datetime(),
  })
  .openapi('AuditEntry');

export type AuditEntry = z.infer<typeof entrySchema>;

export const logQuery = tableQuery(['created_at']).extend({
  about: z.enum(ACTION_KINDS.map((kind) => kind.replace(/\..*/, ''))).optional(),
});

const TABLE = {
  id: 'entry.id',
  sorts: { created_at: byNumber('entry.created_at') },
  searched: [
    'entry.title',
    'entry.detail',
    ...['admin.handle', 'admin.lower_name', 'member.handle', 'member.lower_name'].map(lowered),
  ],
};

export async function listEntries(db: Database, query: z.output<typeof logQuery>) {
  let entries = db.selectFrom('admin_actions as entry');
  if (query.about) entries = entries.where('entry.kind', 'like', `${query.about}.%`);
  const withPeople = entries
    .leftJoin('users as admin', 'admin.id', 'entry.admin_id')
    .leftJoin('users as member', 'member.id', 'entry.member_id');
  const shown = withPeople
    .selectAll('entry')
    .select(['admin.handle as admin_handle', 'admin.name as admin_name'])
    .select(['member.handle as member_handle', 'member.name as member_name']);

  const page = await tablePage(
    db,
    { matching: query.q ? withPeople : entries, shown },
    TABLE,
    query,
  );
  const present = (row: (typeof page.data)[number]): AuditEntry => ({
    id: row.id,
    kind: row.kind as ActionKind,
    admin: presentByline(row.admin_id, row.admin_handle, row.admin_name),
    member: presentByline(row.member_id, row.member_handle, row.member_name),
    target_id: row.target_id,
    title: row.title,
    detail: row.detail,
    created_at: isoTime(row.created_at),
  });
  return { ...page, data: page.data.map(present) };
}
