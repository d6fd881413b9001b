// A member's likes and follows that the server has not got yet. Only the last for each is kept.
import { $member, PRIVATE_PREFIX } from '../app/member.ts';
import { readSavedJson, save } from '../device-storage.ts';
import { $session } from '../session.ts';
import { isMarkName, type Mark, type MarkName } from './marks.ts';

/** It names their owner, since the next member's page runs before the last one's data is erased. */
function ownKey() {
  const id = $session.get()?.id ?? $member.get();
  return id && `${PRIVATE_PREFIX}wishes:${id}`;
}

export function readWishes(): Partial<Record<MarkName, Mark>> {
  const key = ownKey();
  const kept = Object(key ? readSavedJson(key) : null) as Record<string, Mark | undefined>;
  return Object.fromEntries(
    Object.entries(kept).filter(
      ([name, mark]) => isMarkName(name) && typeof mark?.isOn === 'boolean',
    ),
  );
}

export function keepWish(name: MarkName, mark: Mark | undefined) {
  const [key, json] = [ownKey(), JSON.stringify({ ...readWishes(), [name]: mark })];
  if (key) save(key, json === '{}' ? null : json);
}
