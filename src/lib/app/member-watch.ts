import { transport } from '../api/browser-transport.ts';
import { accountCalls } from '../api/calls/account.ts';
import { createClient } from '../api/client.ts';
import { ApiError } from '../api/error.ts';
import { readSaved, save } from '../device-storage.ts';
import { $session } from '../session.ts';
import { reloadWhenIdle } from './busy.ts';
import { $member, MEMBER_KEY } from './member.ts';
import { erasePrivateData } from './private-data.ts';

/** Its 401 ends no login by itself, since someone else may have signed in while it was on its way. */
const calls = accountCalls(createClient({ ...transport, onSignedOut: undefined }));

let changes = 0;

async function handOver(id: string | null) {
  const change = (changes += 1);
  const previous = readSaved(MEMBER_KEY) ?? $member.get();
  if (previous && previous !== id) {
    $member.set(null);
    save(MEMBER_KEY, null);
    await erasePrivateData(previous, id);
    if (change !== changes) return;
  }
  save(MEMBER_KEY, id);
  $member.set(id);
}

/** A page without a session may be the shell or an old copy, so only the API's refusal counts. */
async function askWhoIsSignedIn() {
  const change = changes;
  const account = await calls.current().catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
  if (change === changes) await handOver(account?.id ?? null);
}

function checkPage() {
  const session = $session.get();
  if (session) void handOver(session.id);
  // A lost network signs nobody out.
  else if ($member.get()) askWhoIsSignedIn().catch(console.warn);
}

function followOtherTab() {
  const [previous, id] = [$member.get(), readSaved(MEMBER_KEY)];
  if (id === previous) return;
  $member.set(null);
  // This tab may have written something since the other one erased.
  if (previous && !id) void erasePrivateData(previous);
  $member.set(id);
  const shown = $session.get();
  if (!shown || shown.id === id) return;
  $session.set(null);
  reloadWhenIdle();
}

/** Erases a member's private data on logout, on a 401 and when someone else signs in. */
export function watchMember() {
  $session.subscribe(checkPage);
  document.addEventListener('astro:after-swap', () => $session.get() ?? checkPage());
  addEventListener('online', () => $session.get() ?? checkPage());
  addEventListener('skywave:signed-out', () => {
    $session.set(null);
    void handOver(null);
  });
  addEventListener('storage', ({ key }) => key === MEMBER_KEY && followOtherTab());
  addEventListener('pageshow', ({ persisted }) => persisted && followOtherTab());
}
