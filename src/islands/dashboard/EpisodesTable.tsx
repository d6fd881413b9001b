import { api } from '../../lib/api/browser.ts';
import type { EpisodeRow } from '../../lib/api/calls/dashboard.ts';
import { formatCount, formatDuration } from '../../lib/format.ts';
import { EPISODE_STANDINGS } from '../../lib/standings.ts';
import { Day, figure, Lead, RowLink, Status, Uncounted } from '../tables/cells.tsx';
import type { Column } from '../tables/columns.ts';
import { filterOf } from '../tables/filters.ts';
import { useTable } from '../tables/useTable.ts';
import type { Action } from './actions.ts';
import { ManagedTable } from './ManagedTable.tsx';

const COLUMNS: Column<EpisodeRow>[] = [
  {
    label: 'Title',
    sort: 'title',
    cell: ({ id, title, cover, program, duration_seconds }) => (
      <Lead href={`/episodes/${id}`} title={title} cover={cover}>
        <span>
          <bdi>{program.title}</bdi>
        </span>
        {duration_seconds !== null && <span>{formatDuration(duration_seconds)}</span>}
      </Lead>
    ),
  },
  {
    label: 'Status',
    sort: 'status',
    cell: ({ status }) => <Status {...EPISODE_STANDINGS[status]} />,
  },
  {
    label: 'Date',
    sort: 'date',
    type: 'date',
    cell: ({ date, status }) => <Day value={date} hasClock={status === 'scheduled'} />,
  },
  {
    label: 'Downloads',
    sort: 'downloads',
    type: 'number',
    cell: (row) => (row.is_outside ? <Uncounted /> : figure(row.downloads)),
  },
  { label: 'Likes', sort: 'likes', type: 'number', cell: (row) => figure(row.like_count) },
  { label: 'Comments', sort: 'comments', type: 'number', cell: (row) => figure(row.comment_count) },
];

function aboutScheduled(rows: EpisodeRow[], words: string) {
  const count = rows.filter(({ status }) => status === 'scheduled').length;
  return count > 0 ? ` ${formatCount(count, 'scheduled episode')} ${words}.` : '';
}

const ACTIONS: Action<EpisodeRow>[] = [
  {
    verb: 'Publish',
    participle: 'published',
    icon: 'publish',
    skips: { when: ({ status }) => status === 'published', because: 'already published' },
    consequence: (rows) =>
      `Listeners get this on the site and in the feed at once, and followers are told of what is new.${aboutScheduled(rows, 'will come out early')}`,
    run: api.dashboard.publishEpisodes,
  },
  {
    verb: 'Unpublish',
    participle: 'unpublished',
    icon: 'unpublish',
    skips: { when: ({ status }) => status === 'draft', because: 'already unpublished' },
    isOffered: ({ status }) => status === 'published',
    consequence: (rows) =>
      `Drafts leave the site and the feed, and keep their audio, likes and comments.${aboutScheduled(rows, 'will no longer come out as planned')}`,
    run: api.dashboard.unpublishEpisodes,
  },
  {
    verb: 'Delete',
    participle: 'deleted',
    icon: 'trash',
    isDanger: true,
    consequence: () => 'The audio, likes and comments go too. This cannot be undone.',
    run: api.dashboard.deleteEpisodes,
  },
];

interface Props {
  programs: { value: string; label: string }[];
}

export default function EpisodesTable({ programs }: Props) {
  const table = useTable(api.dashboard.episodes, { sort: 'date', order: 'desc' });
  const options = [{ value: '', label: 'Any program' }, ...programs];

  return (
    <ManagedTable
      table={table}
      noun="episode"
      columns={COLUMNS}
      filters={[
        { name: 'program_id', label: 'Program', options },
        filterOf('status', 'Status', EPISODE_STANDINGS),
      ]}
      actions={ACTIONS}
      links={({ id, title }) => (
        <RowLink href={`/episodes/${id}/edit`} icon="edit" label={`Edit ${title}`} />
      )}
      empty={
        <>
          <h2>No episodes yet</h2>
          <p className="muted">Upload a recording, and it gets a page and a place in your feed.</p>
          <a className="button primary" href="/episodes/create">
            Upload an episode
          </a>
        </>
      }
    />
  );
}
