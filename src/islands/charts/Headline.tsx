// Plain markup, so a page can render it on the server with no script. Put a few in `.headlines`.
import './charts.css';

interface Props {
  label: string;
  value: number;
  /** The value of the period before, to compare with. */
  previous?: number;
  /** The values over time, oldest first. */
  series?: number[];
  format?: (value: number) => string;
}

const [WIDTH, HEIGHT] = [300, 75];

function Sparkline({ series }: { series: number[] }) {
  const peak = Math.max(...series) || 1;
  const points = series
    .map((value, index) => [(index * WIDTH) / (series.length - 1), HEIGHT * (1 - value / peak)])
    .map((point) => point.map((coordinate) => coordinate.toFixed(1)).join())
    .join(' ');

  return (
    <svg
      className="sparkline"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <polygon points={`0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}`} />
      <polyline points={points} />
    </svg>
  );
}

function describeChange(value: number, previous: number) {
  if (previous === 0) return 'None in the period before';
  const percent = Math.round((100 * (value - previous)) / previous);
  if (percent === 0) return 'Same as the period before';
  return `${percent > 0 ? 'Up' : 'Down'} ${Math.abs(percent).toLocaleString('en')}% on the period before`;
}

export function Headline({ label, value, previous, series = [], format }: Props) {
  return (
    <div className="headline" role="group" aria-label={label}>
      <p className="muted">{label}</p>
      <strong>{format?.(value) ?? value.toLocaleString('en')}</strong>
      {previous !== undefined && <small className="muted">{describeChange(value, previous)}</small>}
      {series.length > 1 && <Sparkline series={series} />}
    </div>
  );
}
