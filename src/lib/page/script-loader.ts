/**
 * Gives a function that runs a `?chunk-url` module once. Its result is undefined if the module
 * failed to come, and the next call then tries again. Unlike import(), it needs no bundler's helper.
 */
export function scriptLoader(src: string) {
  let loading: Promise<unknown> | undefined;
  let retry = '';

  return () =>
    (loading ??= new Promise((onload) => {
      const script = Object.assign(document.createElement('script'), {
        type: 'module',
        src: src + retry,
        onload,
        onerror() {
          // A browser remembers that an address failed.
          retry = `?${Date.now()}`;
          loading = undefined;
          script.remove();
          onload(undefined);
        },
      });
      document.head.append(script);
    }));
}
