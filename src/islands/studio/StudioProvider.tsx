import { MantineProvider } from '@mantine/core';
import { useStore } from '@nanostores/react';
import type { ReactNode } from 'react';
import { $theme } from '../../lib/theme/store.ts';
import './mantine.css';
import './studio.css';
import { theme } from './theme.ts';
import { useKeptFocus } from './useKeptFocus.ts';

/** Mantine and its styles, in the site's theme. */
export function StudioProvider({ children }: { children: ReactNode }) {
  const { shade } = useStore($theme);
  useKeptFocus();

  return (
    <MantineProvider
      theme={theme}
      forceColorScheme={shade}
      withCssVariables={false}
      withGlobalClasses={false}
      getRootElement={() => undefined}
    >
      {children}
    </MantineProvider>
  );
}
