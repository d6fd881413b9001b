export interface Filter {
  /** The API's parameter. */
  name: string;
  label: string;
  /** The one with a blank value filters nothing. */
  options: { value: string; label: string }[];
}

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
