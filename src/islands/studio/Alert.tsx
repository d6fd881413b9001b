import type { ReactNode } from 'react';
import { Icon } from '../Icon.tsx';

export function Alert({
  tone,
  children,
}: {
  tone: 'info' | 'warning' | 'error';
  children: ReactNode;
}) {
  return (
    <div className="alert" data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
      <Icon name={tone} />
      <div>{children}</div>
    </div>
  );
}
