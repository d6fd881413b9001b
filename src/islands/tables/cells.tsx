import type { ReactNode } from 'react';
import type { Cover } from '../../lib/api/types.ts';
import { timeFormat } from '../../lib/format.ts';
import type { IconName } from '../../lib/icons.ts';
import type { Standing } from '../../lib/standings.ts';
import { Icon } from '../Icon.tsx';
import './cells.css';

const DAY = timeFormat('day');
const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });

interface LeadProps {
  href: string;
  title: string;
  cover?: Cover;
  /** Short facts, each in an element of its own. */
  children: ReactNode;
}

/** The cell that names its row. */
export function Lead({ href, title, cover, children }: LeadProps) {
  return (
    <div className="cell-lead">
      {cover && (
        <img
          alt=""
          width={44}
          height={44}
          loading="lazy"
          src={cover.sizes[0]?.path}
          style={{ background: cover.color }}
        />
      )}
      <div>
        <a className="clamp" href={href} dir="auto">
          {title}
        </a>
        <p className="facts clamp">{children}</p>
      </div>
    </div>
  );
}

export function Day({ value, hasClock }: { value: string; hasClock?: boolean }) {
  const date = new Date(value);
  return (
    <time className="cell-day" dateTime={value}>
      {DAY.format(date)} {hasClock && <span className="facts">at {CLOCK.format(date)}</span>}
    </time>
  );
}

export const Note = ({ children }: { children: ReactNode }) =>
  children ? <bdi className="cell-note">{children}</bdi> : null;

export function Status({ label, tone, note }: Standing & { note?: string | null }) {
  return (
    <>
      <span className="badge" data-tone={tone}>
        {label}
      </span>
      {note && (
        <bdi className="cell-note clamp" title={note}>
          {note}
        </bdi>
      )}
    </>
  );
}

export function RowLink({ href, icon, label }: { href: string; icon: IconName; label: string }) {
  return (
    <a className="icon-button" href={href} aria-label={label} title={label}>
      <Icon name={icon} />
    </a>
  );
}

const UNCOUNTED = 'Hosted elsewhere, so not counted';

/** Only its own host sees the downloads of outside audio. */
export const Uncounted = () => (
  <span role="img" aria-label={UNCOUNTED} title={UNCOUNTED}>
    –
  </span>
);

export const figure = (count: number) => count.toLocaleString('en');
