import { memo, useEffect, useRef, useState } from 'react';
import { formatClock } from '../../../lib/format.ts';
import { play, seek } from '../../../lib/player/engine.ts';
import { useIndexAt } from '../useIndexAt.ts';

interface Moment {
  /** A transcript of plain text has no times. */
  seconds: number | null;
  name?: string | null;
  text: string;
}

interface RowProps extends Moment {
  isCurrent: boolean;
  setFollowing: (isOn: boolean) => void;
}

const Row = memo(function Row({ seconds, name, text, isCurrent, setFollowing }: RowProps) {
  function playFrom(start: number) {
    seek(start);
    play();
    setFollowing(true);
  }
  const words = (
    <span dir="auto">
      {name && <b>{name} </b>}
      {text}
    </span>
  );
  return (
    <li aria-current={isCurrent || undefined}>
      {seconds === null ? (
        <p>{words}</p>
      ) : (
        <button onClick={() => playFrom(seconds)}>
          <time>{formatClock(seconds)}</time> {words}
        </button>
      )}
    </li>
  );
});

/** Rows that play from their time. The current one is kept in view until the reader scrolls away. */
export function Moments({ moments, lang }: { moments: Moment[]; lang?: string }) {
  const index = useIndexAt(moments.map(({ seconds }) => seconds ?? Infinity));
  const list = useRef<HTMLOListElement>(null);
  const [isFollowing, setFollowing] = useState(true);

  useEffect(() => {
    const [panel, row] = [list.current?.parentElement, list.current?.children[index]];
    if (!panel || !(row instanceof HTMLElement)) return undefined;
    // Not scrollIntoView, which would move the whole sheet.
    const room = Math.max(0, panel.clientHeight - row.offsetHeight);
    if (isFollowing) panel.scrollTop = row.offsetTop - room / 3;
    const onScroll = () => {
      const top = row.offsetTop - panel.scrollTop;
      if (top + row.offsetHeight < 0 || top > panel.clientHeight) setFollowing(false);
    };
    panel.addEventListener('scroll', onScroll);
    return () => panel.removeEventListener('scroll', onScroll);
  }, [index, isFollowing]);

  return (
    <>
      <ol ref={list} className="full-moments" lang={lang}>
        {moments.map((moment, at) => (
          <Row key={at} {...moment} isCurrent={at === index} setFollowing={setFollowing} />
        ))}
      </ol>
      {!isFollowing && index >= 0 && (
        <button className="button primary full-return" onClick={() => setFollowing(true)}>
          Follow along
        </button>
      )}
    </>
  );
}
