// A member's likes and follows that the server has not got yet. Only the last for each is kept.
import { readSavedJson, save } from '../device-storage.ts';
import { isMarkName, type Mark, type MarkName } from './marks.ts';

const KEY = 'member:wishes';

export function readWishes(): Partial<Record<MarkName, Mark>> {
  const kept = Object.entries(Object(readSavedJson(KEY)) as Record<string, Mark | undefined>);
  return Object.fromEntries(
    kept.filter(([name, mark]) => isMarkName(name) && typeof mark?.isOn === 'boolean'),
  );
}

export function keepWish(name: MarkName, mark: Mark | undefined) {
  const json = JSON.stringify({ ...readWishes(), [name]: mark });
  save(KEY, json === '{}' ? null : json);
}
