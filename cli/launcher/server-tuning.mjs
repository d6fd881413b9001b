/** How Node is started for a server. Neither can be set once it runs. */
export const SERVER_TUNING = {
  // On a large machine V8 would keep 128 MB for short-lived objects, in each thread.
  flags: ['--max-semi-space-size=16'],
  // glibc would keep what each ended thread has freed, in an arena that no other thread uses.
  env: { MALLOC_ARENA_MAX: '2' },
};
