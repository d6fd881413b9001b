// Work that most API tests need only as a setting, done by the product's own code at less cost.
// The browser tests take none of these ways.
import { onTestFinished, vi } from 'vitest';
import { hashPassword } from '../../api/accounts/passwords.ts';
import { insertUser } from '../../api/accounts/registration.ts';
import { registrationSchema, type Registration } from '../../api/accounts/schemas.ts';
import { startSession } from '../../api/accounts/sessions.ts';
import { sendVerification } from '../../api/accounts/verification.ts';
import * as audio from '../../api/media/audio/index.ts';
import { prepare } from '../../api/media/audio/prepare.ts';
import * as coverFiles from '../../api/media/cover-files.ts';
import type { Database } from '../../api/platform/database/index.ts';
import { toFlag } from '../../api/platform/database/schema.ts';
import { enqueue } from '../../api/platform/jobs/job.ts';
import { changeContent } from '../../api/site/index.ts';

const { renderDrawing } = coverFiles;
let drawing: ReturnType<typeof renderDrawing> | undefined;

/** All generated covers are one drawing, and uploads are checked without starting a thread. */
export function spareMediaWork() {
  const spies = [
    vi
      .spyOn(coverFiles, 'renderDrawing')
      .mockImplementation((seed) => (drawing ??= renderDrawing(seed))),
    vi.spyOn(audio, 'prepareAudio').mockImplementation(prepare),
  ];
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
}

const hashes = new Map<string, string>();

/** Leaves what registering and logging in would, but hashes each password only once. */
export async function insertMember(
  db: Database,
  registration: Registration,
  { role, verified }: { role: 'user' | 'admin'; verified: boolean },
) {
  const { password, ...fields } = registrationSchema.parse(registration);
  const passwordHash = hashes.get(password) ?? (await hashPassword(password));
  hashes.set(password, passwordHash);

  return changeContent(db, async (trx) => {
    const { id } = await insertUser(trx, { ...fields, passwordHash, role });
    await enqueue(trx, sendVerification, { userId: id });
    const user = await trx
      .updateTable('users')
      .set({ email_verified: toFlag(verified) })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    return startSession(trx, user);
  });
}
