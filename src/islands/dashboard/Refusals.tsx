import { useEffect, useRef } from 'react';
import { Alert } from '../studio/Alert.tsx';

export interface Outcome {
  summary: string;
  refused: { id: string; title?: string; detail: string }[];
}

/** Names each row that an action could not change, with the reason. */
export function Refusals({ outcome }: { outcome: Outcome }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: 'nearest' });
  }, [outcome]);

  return (
    <div ref={box}>
      <Alert tone="warning">
        <strong>{outcome.summary}</strong>
        <ul className="dashboard-names">
          {outcome.refused.map(({ id, title, detail }) => (
            <li key={id}>
              “<bdi>{title}</bdi>”: {detail}
            </li>
          ))}
        </ul>
      </Alert>
    </div>
  );
}
