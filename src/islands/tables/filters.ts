import type { Filter } from './columns.ts';

export const filterOf = (
  name: string,
  label: string,
  choices: Record<string, { label: string }>,
): Filter => ({
  name,
  label,
  options: [
    { value: '', label: `Any ${label.toLowerCase()}` },
    ...Object.entries(choices).map(([value, choice]) => ({ value, label: choice.label })),
  ],
});
