import { useStore } from '@nanostores/react';
import type { Mark } from '../../lib/community/marks.ts';
import { $marks } from '../../lib/community/store.ts';

export const useMark = (name: string, rendered: Mark) =>
  useStore($marks, { ssr: 'initial' })[name] ?? rendered;
