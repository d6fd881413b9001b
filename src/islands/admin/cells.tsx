import type { Program } from '../../lib/api/types.ts';
import { timeFormat } from '../../lib/format.ts';
import './admin.css';

const FORMATS = { day: timeFormat('day'), clock: timeFormat('clock') };

export function Moment({
  value,
  precision = 'day',
}: {
  value: string;
  precision?: 'day' | 'clock';
}) {
  return <time dateTime={value}>{FORMATS[precision].format(new Date(value))}</time>;
}

export function Standing({
  label,
  tone,
  note,
}: {
  label: string;
  tone: string;
  note?: string | null;
}) {
  return (
    <>
      <span className="badge" data-tone={tone}>
        {label}
      </span>
      {note && <bdi className="admin-note">{note}</bdi>}
    </>
  );
}

export function ProgramName({ program, note }: { program: Program; note: string }) {
  const { id, title, cover } = program;

  return (
    <div className="admin-subject">
      <img alt="" width={44} height={44} loading="lazy" src={cover.sizes[0]?.path} />
      <div>
        <a href={`/programs/${id}/manage`} dir="auto">
          {title}
        </a>
        <span className="admin-note">{note}</span>
      </div>
    </div>
  );
}
