import type { CSSProperties } from 'react';
import { avatarOf, type Face } from '../lib/avatar.ts';

export function Avatar({ user, size }: { user: Face; size: number }) {
  const { src, initial, style } = avatarOf(user, size);
  return (
    <span className="avatar" aria-hidden style={style as CSSProperties}>
      {src ? <img src={src} alt="" loading="lazy" /> : initial}
    </span>
  );
}
