import { useEffect, useState } from 'react';
import { api } from '../../lib/api/browser.ts';
import type { Episode } from '../../lib/api/types.ts';
import type { EpisodeValues } from './episode-values.ts';

type Numbering = Pick<EpisodeValues, 'season' | 'number'>;

interface Props {
  programId: string;
  typed: Numbering;
  onTake: (next: Numbering) => void;
}

/** Enough to look past a trailer or a few bonus episodes. */
const LOOKED_AT = 5;

const highestFirst = (a: Episode, b: Episode) =>
  (b.season ?? 0) - (a.season ?? 0) || (b.number ?? 0) - (a.number ?? 0);

const inWords = ({ season, number }: Numbering) =>
  `${season === '' ? '' : `season ${season}, `}episode ${number}`;

/** It only offers the number that follows, since not every episode is the next in line. */
export function NextNumber({ programId, typed, onTake }: Props) {
  const [latest, setLatest] = useState<Episode[]>([]);
  useEffect(() => {
    // Drafts have no date, so they come last in a list of all.
    const lists = ([undefined, 'draft'] as const).map((status) =>
      api.episodes.list({ program_id: programId, status, limit: LOOKED_AT }),
    );
    Promise.all(lists).then(
      (pages) => setLatest(pages.flatMap(({ data }) => data)),
      () => undefined,
    );
  }, [programId]);

  const [last] = latest.filter(({ number }) => number !== null).sort(highestFirst);
  if (typeof last?.number !== 'number') return null;
  const season = last.season ?? '';
  const next = { season, number: last.number + 1 };

  return (
    <p className="muted studio-offer">
      The last one was {inWords({ season, number: last.number })}.{' '}
      {inWords(typed) !== inWords(next) && (
        <button type="button" onClick={() => onTake(next)}>
          Make this one {inWords(next)}
        </button>
      )}
    </p>
  );
}
