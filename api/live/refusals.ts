import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS, SECOND_MS } from '../platform/units.ts';

/** Each has the status and phrase that encoders know from Icecast, and what to tell the team. */
const REFUSALS = {
  'wrong-key': {
    reply: '401 Authentication Required',
    detail:
      'An encoder gave a stream key that is wrong, replaced or revoked. Make a new key, and paste it as the password.',
  },
  'wrong-mount': {
    reply: '401 Authentication Required',
    detail:
      "An encoder gave a key of this program with another mount. Copy the mount from this program's settings.",
  },
  'not-on-team': {
    reply: '401 Authentication Required',
    detail: 'A host who is suspended, unconfirmed or no longer on the team tried to broadcast.',
  },
  'mount-in-use': {
    reply: '403 Mountpoint in use',
    detail: 'A second encoder or browser was turned away, because this program was already on air.',
  },
  suspended: {
    reply: '403 Forbidden',
    detail: 'This program cannot go on air while it is suspended or waiting for approval.',
  },
  stopped: {
    reply: '403 Forbidden',
    detail:
      "This host's broadcast was stopped. They can go on air once they are allowed again on the program's manage page.",
  },
  'unknown-format': {
    reply: '403 Content-type not supported',
    detail: 'Set the encoder to MP3, AAC or Ogg Opus.',
  },
  // Only known after the 200, when all that the protocol leaves is to hang up.
  silent: {
    reply: '403 Forbidden',
    detail:
      'An encoder or browser was connected but sent no audio, so it was dropped. Check its input and its network.',
  },
};

export type RefusalReason = keyof typeof REFUSALS;

/** Why a source may not broadcast. It is a Problem too, for the browser studio. */
export class Refusal extends Problem {
  readonly reason: RefusalReason;
  readonly reply: string;
  /** Whose team should hear of it, if that is known. */
  readonly programId: string;

  constructor(reason: RefusalReason, programId: string, detail = REFUSALS[reason].detail) {
    super(reason === 'mount-in-use' ? 409 : 403, detail);
    this.reason = reason;
    this.reply = REFUSALS[reason].reply;
    this.programId = programId;
  }
}

/** Keeps the latest of each reason. Encoders retry without end, so quick repeats write nothing. */
export async function noteRefusal(db: Database, { programId, reason, message }: Refusal) {
  const program = await db
    .selectFrom('programs')
    .select('id')
    .where((eb) => eb.and({ id: programId, kind: 'radio' }))
    .executeTakeFirst();
  if (!program) return;

  const latest = { detail: message, created_at: Date.now() };
  await db
    .insertInto('source_refusals')
    .values({ program_id: programId, reason, ...latest })
    .onConflict((conflict) =>
      conflict
        .columns(['program_id', 'reason'])
        .doUpdateSet(latest)
        .where('source_refusals.created_at', '<', Date.now() - 5 * SECOND_MS),
    )
    .execute();
}

/** The control room shows none that is older. */
export const sweepRefusals = recurringJob('live.sweep', DAY_MS, async ({ db }) => {
  await db
    .deleteFrom('source_refusals')
    .where('created_at', '<', Date.now() - DAY_MS)
    .execute();
});
