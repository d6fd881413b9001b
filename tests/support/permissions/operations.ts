import { newId } from '../../../api/platform/ids.ts';
import { bodyOf, formOf, picture } from '../api.ts';
import { admins, anyone, row } from './row.ts';

async function failedJob({ site }) {
  const job = { id: newId(), kind: 'media.sweep', payload: 'null', run_at: 0 };
  await site.db
    .insertInto('jobs')
    .values({ ...job, failed_at: 1, error: 'The disk is full.' })
    .execute();
  return job;
}

async function logo({ admin }) {
  const form = formOf({ logo: await picture(8).png().toBuffer() });
  const { mark_path } = bodyOf(await admin.post('/api/admin/settings', form)).logo;
  const [id, file] = mark_path.split('/').slice(-2);
  return { id, file };
}

export const operations = [
  row('GET /api/admin/settings', admins()),
  row('POST /api/admin/settings', admins(), () => ({ body: { description: 'Local radio.' } })),
  row('GET /api/site/texts/{name}', anyone(), () => ({ name: 'about' })),
  row('POST /api/admin/texts/{name}', admins(204), () => ({
    name: 'about',
    body: { markdown: 'Us.' },
  })),
  row('DELETE /api/admin/texts/{name}', admins(204), () => ({ name: 'about' })),
  row('GET /media/logo/{id}/{file}', anyone(), logo),
  row('POST /api/admin/invitations', admins(201)),
  row('DELETE /api/admin/invitations', admins(204)),
  row('GET /api/admin/system', admins()),
  row('GET /api/admin/storage', admins()),
  row('GET /api/admin/clean-up', admins()),
  row('DELETE /api/admin/trash', admins(204)),
  row('GET /api/admin/jobs', admins()),
  row('POST /api/admin/jobs/retry', admins(204)),
  row('POST /api/admin/jobs/{id}/retry', admins(204), failedJob),
  row('DELETE /api/admin/jobs/{id}', admins(204), failedJob),
];
