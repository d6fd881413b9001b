import { $failures } from '../page/app-loader.ts';
import { showSnackbar } from '../page/snackbar.ts';
import { showErrorPage } from './error-page.ts';
import { failureOf, isLostNetwork } from './error-rules.ts';

/** Astro has logged it, and would leave it at that. */
function rethrowMountFailure({ detail }: CustomEvent<{ error: unknown }>) {
  if (isLostNetwork(detail.error))
    return showSnackbar('Part of this page did not load. Check your connection.');
  setTimeout(() => reportError(detail.error));
}

/** The browser logs each of these itself, which is all that a bot gets. */
function judge(event: Event) {
  if (event instanceof CustomEvent)
    return rethrowMountFailure(event as CustomEvent<{ error: unknown }>);
  const { message, filename } = event as Partial<ErrorEvent>;
  const { error, reason } = event as { error?: unknown; reason?: unknown };
  const failure = failureOf(error ?? reason ?? message, {
    userAgent: navigator.userAgent,
    file: filename,
  });
  if (failure) showErrorPage(failure);
}

export function watchErrors() {
  $failures.subscribe((events) => {
    if (events.length === 0) return;
    $failures.set([]);
    events.forEach(judge);
  });
}
