import type { User } from './api/types.ts';

export type Face = Pick<User, 'user_id' | 'name'> & Partial<Pick<User, 'avatar'>>;

/** The member's picture or, for want of one, their initial on a colour of their own. */
export function avatarOf({ user_id, name, avatar }: Face, sizePx: number) {
  const bytes = new TextEncoder().encode(user_id);
  return {
    src: (avatar?.find(({ width }) => width >= 1.8 * sizePx) ?? avatar?.at(-1))?.path,
    initial: /[\p{L}\p{N}]/u.exec(name + user_id)?.[0].toUpperCase(),
    style: {
      '--size': `${sizePx}px`,
      '--hue': bytes.reduce((sum, byte) => (sum * 31 + byte) % 360, 0),
    },
  };
}
