import { api } from '../../lib/api/browser.ts';
import type { EpisodeNumbers, Period } from '../../lib/api/calls/analytics.ts';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import { Day, figure } from '../tables/cells.tsx';
import type { Column } from '../tables/columns.ts';
import { DataTable } from '../tables/DataTable.tsx';
import { useTable } from '../tables/useTable.ts';
import { isWithinFirstDays } from './first-days.ts';

interface Props {
  period: Period;
  programId?: string;
}

const countColumn = (
  label: string,
  sort: 'period_downloads' | 'downloads' | 'first_7_days' | 'first_30_days',
  days = 0,
): Column<EpisodeNumbers> => ({
  label,
  sort,
  type: 'number',
  cell: (episode) =>
    episode.is_outside ? (
      '–'
    ) : (
      <span>
        {figure(episode[sort])}
        {isWithinFirstDays(episode, days) && <small className="muted"> so far</small>}
      </span>
    ),
});

export default function EpisodeNumbersTable({ period, programId }: Props) {
  const table = useTable(
    (query) => api.analytics.episodes({ ...query, period, program_id: programId, limit: 10 }),
    { sort: 'period_downloads', order: 'desc' },
  );
  const columns: Column<EpisodeNumbers>[] = [
    {
      label: 'Episode',
      sort: 'title',
      cell: ({ id, title, program_title, is_outside }) => (
        <div>
          <a className="clamp" href={`/episodes/${id}/analytics?period=${period}`} dir="auto">
            {title}
          </a>
          <p className="facts clamp">
            {!programId && <bdi>{program_title}</bdi>}
            {is_outside && <span>Hosted elsewhere, so not counted</span>}
          </p>
        </div>
      ),
    },
    {
      label: 'Published',
      sort: 'published_at',
      type: 'date',
      cell: ({ published_at }) => (published_at ? <Day value={published_at} /> : '–'),
    },
    countColumn('This period', 'period_downloads'),
    countColumn('First 7 days', 'first_7_days', 7),
    countColumn('First 30 days', 'first_30_days', 30),
    countColumn('All time', 'downloads'),
  ];

  return (
    <StudioProvider>
      <DataTable
        table={table}
        name="episodes"
        columns={columns}
        empty={<p>Episodes appear here once they are published.</p>}
      />
    </StudioProvider>
  );
}
