import { expect, onTestFinished, test, vi } from 'vitest';
import { showSnackbar } from './snackbar.ts';

test('each message stays for five seconds', () => {
  const snackbar = { textContent: '' };
  vi.useFakeTimers();
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('document', { querySelector: () => snackbar });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());

  showSnackbar('First');
  vi.advanceTimersByTime(3000);
  showSnackbar('Second');
  vi.advanceTimersByTime(4999);
  expect(snackbar.textContent).toBe('Second');
  vi.advanceTimersByTime(1);
  expect(snackbar.textContent).toBe('');
});
