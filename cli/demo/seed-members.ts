import { prepareFirstAdmin, type Login } from '../../api/accounts/index.ts';
import type { Backend } from '../backend.ts';
import { guestClient, memberClient, signIn, type Client } from './client.ts';
import { ADMIN, emailOf, PASSWORD } from './content/members.ts';
import { SITE_NAME } from './content/station.ts';
import type { SampleMember } from './content/types.ts';

const registrationOf = (member: SampleMember) => ({
  user_id: member.handle,
  name: member.name,
  email: emailOf(member),
  password: PASSWORD,
});

/** Sets the site up and signs everyone in. Gives the way to call the API as each of them. */
export async function seedMembers(backend: Backend, creators: Iterable<SampleMember>) {
  const setupLink = await prepareFirstAdmin(backend.platform);
  if (!setupLink) throw new Error('Only a site that is not yet set up can be seeded.');

  const guest = await guestClient(backend);
  const setup = await guest.post<Login>('/setup', {
    ...registrationOf(ADMIN),
    token: new URL(setupLink).searchParams.get('token') ?? '',
    site_name: SITE_NAME,
  });
  const admin = memberClient(backend, setup.token);
  const clients = new Map([[ADMIN, admin]]);

  for (const creator of creators) {
    await guest.post('/register', registrationOf(creator));
    // Confirmed before any job runs, so that no mail is written.
    await admin.post(`/admin/users/${creator.handle}`, { email_verified: true });
    clients.set(creator, await signIn(backend, creator));
  }

  return (member: SampleMember): Client => {
    const client = clients.get(member);
    if (!client) throw new Error(`${member.name} is not among the sample members.`);
    return client;
  };
}
