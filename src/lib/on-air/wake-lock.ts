/** Keeps the screen on, where the browser can. Gives the function that lets it sleep again. */
export function stayAwake() {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;

  // The browser takes the lock away whenever the tab is hidden, and may refuse it to save battery.
  function request() {
    if (document.hidden || !('wakeLock' in navigator)) return;
    lock = navigator.wakeLock.request('screen').catch(() => undefined);
  }
  request();
  document.addEventListener('visibilitychange', request);

  return () => {
    document.removeEventListener('visibilitychange', request);
    void lock?.then((held) => held?.release());
  };
}
