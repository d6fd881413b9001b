import type { Program } from '../../api/programs/index.ts';
import type { Client } from './client.ts';
import { ADMIN } from './content/members.ts';
import type { SampleMember, SampleProgram } from './content/types.ts';

export async function seedRadio(
  clientOf: (member: SampleMember) => Client,
  { id }: Program,
  sample: SampleProgram,
) {
  const { schedule, secondHost, isFallback } = sample.radio ?? {};
  const owner = clientOf(sample.owner);
  if (schedule) await owner.postJson(`/programs/${id}/schedule`, schedule);
  if (secondHost) {
    const { token } = await owner.postJson<{ token: string }>(`/programs/${id}/invitations`, {});
    await clientOf(secondHost).postJson(`/invitations/${token}/accept`, {});
  }
  await clientOf(ADMIN).post('/admin/station/programs', { program_id: id, on_station: true });
  if (isFallback) {
    // It never leaves the air, so its recordings would fill the disk.
    await owner.post(`/programs/${id}/recording`, { mode: 'off' });
    await clientOf(ADMIN).post('/admin/station', { fallback_program_id: id });
  }
}
