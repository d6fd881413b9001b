import { route } from '../platform/http/route.ts';
import { discardJob, getQueue, retryAllJobs, retryJob } from './jobs.ts';
import { jobQueueSchema, siteStorageSchema, systemStateSchema } from './schemas.ts';
import { getStorage } from './storage.ts';
import { getSystemState } from './system.ts';

export const systemRoutes = [
  route({
    method: 'get',
    path: '/admin/system',
    summary: 'The version, and what the site runs with',
    access: 'admin',
    response: systemStateSchema,
    handle: ({ platform }) => getSystemState(platform),
  }),
  route({
    method: 'get',
    path: '/admin/storage',
    summary: 'Storage use by kind and by member, and the free space',
    access: 'admin',
    response: siteStorageSchema,
    handle: ({ platform }) => getStorage(platform),
  }),
  route({
    method: 'get',
    path: '/admin/jobs',
    summary: "The queue's length, and the jobs that failed",
    access: 'admin',
    response: jobQueueSchema,
    handle: ({ platform }) => getQueue(platform.db),
  }),
  route({
    method: 'post',
    path: '/admin/jobs/retry',
    summary: 'Queue every failed job again',
    access: 'admin',
    handle: ({ platform, viewer }) => retryAllJobs(platform.db, viewer),
  }),
  route({
    method: 'post',
    path: '/admin/jobs/{id}/retry',
    summary: 'Queue a failed job again',
    access: 'admin',
    handle: ({ platform, viewer, params }) => retryJob(platform.db, viewer, params.id),
  }),
  route({
    method: 'delete',
    path: '/admin/jobs/{id}',
    summary: 'Discard a failed job',
    access: 'admin',
    handle: ({ platform, viewer, params }) => discardJob(platform.db, viewer, params.id),
  }),
];
