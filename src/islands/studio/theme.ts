import { createTheme, type VariantColorResolverResult } from '@mantine/core';

const colors = (background: string, color: string, hover: string): VariantColorResolverResult => ({
  background,
  color,
  hover,
  border: 'none',
});

const VARIANTS: Partial<Record<string, VariantColorResolverResult>> = {
  filled: colors(
    'var(--primary)',
    'var(--on-primary)',
    'color-mix(in srgb, var(--primary) 92%, var(--surface))',
  ),
  danger: colors(
    'var(--error)',
    'var(--surface)',
    'color-mix(in srgb, var(--error) 88%, var(--on-surface))',
  ),
  caution: colors('transparent', 'var(--error)', 'var(--hover)'),
};

/** Time pickers move five minutes at a time. Any minute can still be typed. */
export const MINUTE_STEP_SECONDS = 300;

const field = { defaultProps: { size: 'md' } };
const choice = {
  defaultProps: { size: 'md', color: 'var(--primary)', iconColor: 'var(--on-primary)' },
};

/** Mantine in the site's own tokens, so that every scheme applies to it with no re-render. */
export const theme = createTheme({
  respectReducedMotion: true,
  cursorType: 'pointer',
  variantColorResolver: ({ variant }) =>
    VARIANTS[variant] ?? colors('var(--hover)', 'var(--on-surface)', 'var(--line)'),
  components: {
    // Without a named variant, Mantine falls back on its own blue for the hover.
    Button: { defaultProps: { size: 'md', radius: 'xl', variant: 'filled' } },
    Checkbox: { defaultProps: { ...choice.defaultProps, radius: 'sm' } },
    Radio: choice,
    NativeSelect: field,
    TextInput: field,
    Textarea: { defaultProps: { size: 'md', rows: 5, resize: 'vertical' } },
    NumberInput: { defaultProps: { size: 'md', stepHoldDelay: 500, stepHoldInterval: 50 } },
    Progress: { defaultProps: { color: 'var(--primary)', radius: 'xl' } },
  },
});
