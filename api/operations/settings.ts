import { recordAction } from '../audit/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import type { ReceivedFile } from '../platform/http/body.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { describeBytes, MB } from '../platform/units.ts';
import { changeContent, loadSite, publicSettings } from '../site/index.ts';
import { countInvitations } from './invitations.ts';
import { removeLogoFiles, saveLogo } from './logo.ts';
import type { SettingsChanges, SiteSettings } from './schemas.ts';

type SiteRow = Awaited<ReturnType<typeof loadSite>>;

export async function getSettings({ db, config }: Platform): Promise<SiteSettings> {
  const site = await loadSite(db);
  return {
    ...publicSettings(site),
    member_quota_mb: site.member_quota_mb,
    default_quota_mb: config.memberQuotaBytes / MB,
    open_invitation_count: await countInvitations(db),
  };
}

function describeChanges(before: SiteRow, after: SiteRow) {
  const quotaMb = after.member_quota_mb;
  const wordings: [keyof SiteRow, string][] = [
    ['name', `Name: ${after.name}`],
    ['description', after.description ? 'New description' : 'Description removed'],
    ['logo_id', after.logo_id ? 'New logo' : 'Logo removed'],
    ['registration_open', `Registration: ${after.registration_open ? 'open' : 'closed'}`],
    ['programs_need_approval', `Approval: ${after.programs_need_approval ? 'on' : 'off'}`],
    ['member_quota_mb', `Quota: ${quotaMb === null ? 'default' : describeBytes(quotaMb * MB)}`],
  ];
  const changed = wordings.filter(([column]) => before[column] !== after[column]);
  return changed.map(([, words]) => words).join('; ');
}

export async function changeSettings(
  platform: Platform,
  admin: Viewer,
  { remove_logo, registration_open, programs_need_approval, ...rest }: SettingsChanges,
  logo?: ReceivedFile,
): Promise<SiteSettings> {
  const newLogoId = logo && (await saveLogo(platform, logo));
  await changeContent(platform.db, async (trx) => {
    const before = await loadSite(trx);
    const after = await trx
      .updateTable('site')
      .set({
        ...rest,
        logo_id: newLogoId ?? (remove_logo ? null : before.logo_id),
        registration_open: toFlag(registration_open),
        programs_need_approval: toFlag(programs_need_approval),
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    if (before.logo_id && before.logo_id !== after.logo_id) {
      await enqueue(trx, removeLogoFiles, { id: before.logo_id });
    }
    const detail = describeChanges(before, after);
    if (detail) await recordAction(trx, admin, { kind: 'settings.change', detail });
  });
  return getSettings(platform);
}
