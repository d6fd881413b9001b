import { AreaChart, BarChart } from '@mantine/charts';
import '@mantine/charts/styles.layer.css';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import './charts.css';

interface Props {
  /** What is counted. */
  label: string;
  /** In order, each named as the axis shows it. */
  points: { name: string; value: number }[];
  shape?: 'area' | 'bars';
  unit?: string;
}

/** An island of its own, since the chart library is heavy. A hidden table gives it in words. */
export default function TimeChart({ label, points, shape = 'area', unit = '' }: Props) {
  const format = (value: number) =>
    value.toLocaleString('en', { maximumFractionDigits: value < 1 ? 3 : 1 }) + unit;
  const chart = {
    h: 260,
    data: points,
    dataKey: 'name',
    series: [{ name: 'value', label, color: 'var(--primary)' }],
    valueFormatter: format,
    tickLine: 'none' as const,
    textColor: 'var(--on-surface-variant)',
    gridColor: 'var(--line)',
    xAxisProps: { minTickGap: 24, interval: 'preserveStartEnd' as const },
    yAxisProps: { width: 48, allowDecimals: points.some(({ value }) => value % 1 !== 0) },
    accessibilityLayer: false,
  };

  return (
    <StudioProvider>
      <div className="time-chart">
        <div aria-hidden>
          {shape === 'area' ? (
            <AreaChart {...chart} withDots={points.length < 2} curveType="linear" />
          ) : (
            <BarChart {...chart} maxBarWidth={40} barProps={{ radius: [4, 4, 0, 0] }} />
          )}
        </div>
        <div className="visually-hidden">
          <table aria-label={label}>
            <tbody>
              {points.map(({ name, value }, index) => (
                <tr key={index}>
                  <th scope="row">{name}</th>
                  <td>{format(value)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </StudioProvider>
  );
}
