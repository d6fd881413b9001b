// Parts of a whole, as labelled bars. Plain markup, so it needs no script.
import './charts.css';

interface Props {
  label: string;
  parts: { name: string; value: number }[];
}

export function ShareBars({ label, parts }: Props) {
  const total = parts.reduce((sum, { value }) => sum + value, 0) || 1;

  return (
    <ul className="share-bars" role="list" aria-label={label}>
      {parts.map(({ name, value }) => (
        <li key={name}>
          <bdi>{name}</bdi>
          <span>
            {value.toLocaleString('en')}{' '}
            <span className="muted">· {Math.round((100 * value) / total)}%</span>
          </span>
          <div aria-hidden>
            <div style={{ width: `${(100 * value) / total}%` }} />
          </div>
        </li>
      ))}
    </ul>
  );
}
