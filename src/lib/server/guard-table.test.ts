// Written out apart from the table, so that a guard cannot be loosened by one edit.
import { expect, test } from 'vitest';
import { GUARDS } from './guards.ts';

const GUARDED = {
  guests: '/register /forgot-password /reset-password/[token]',
  members: `/verify-notice /act /report /timeline /notifications /users/[id]/edit
    /settings /settings/relations /settings/notifications /settings/data
    /dashboard /dashboard/programs /dashboard/episodes /dashboard/posts /dashboard/analytics
    /programs /programs/[id]/manage /programs/[id]/team /programs/[id]/analytics
    /episodes/[id]/analytics`,
  creators: `/posts/create /posts/[id]/edit /dashboard/upload /podcasts/bring /podcasts/claims/[id]
    /programs/create /programs/radio/create /programs/[id]/edit /programs/[id]/episodes/create
    /programs/[id]/schedule /programs/[id]/broadcast /programs/[id]/studio /programs/[id]/recording
    /programs/[id]/sound /programs/[id]/claim /programs/[id]/feed /programs/[id]/move-in
    /programs/[id]/move-out /episodes/create /episodes/[id]/edit /episodes/[id]/edit/chapters
    /episodes/[id]/edit/transcript /episodes/[id]/edit/audio`,
  admins: `/admin /admin/users /admin/programs /admin/podcasts /admin/reports /admin/audit
    /admin/settings /admin/settings/[id] /admin/system /live/server-status /podcasts/create
    /dashboard/podcast/create /podcasts/imports/[id]`,
};

test.each(Object.entries(GUARDED))('these pages, and no others, are for %s', (guard, patterns) => {
  const guarded = Object.keys(GUARDS).filter((pattern) => GUARDS[pattern] === guard);
  expect(guarded.sort()).toEqual(patterns.split(/\s+/).sort());
});
