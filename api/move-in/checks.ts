import type { Check } from '../platform/checklist.ts';

export const episodeCount = (count: number) =>
  `${count.toLocaleString('en')} episode${count === 1 ? '' : 's'}`;

export const passed = (id: string, title: string): Check => ({
  id,
  title,
  state: 'passed',
  advice: null,
});

const unmet =
  (state: Check['state']) =>
  (id: string, title: string, advice: string): Check => ({ id, title, state, advice });

export const inWords = ({ title, advice }: Check) => [title, advice].join('. ');

export const failed = unmet('failed');
export const warning = unmet('warning');
export const todo = unmet('todo');
