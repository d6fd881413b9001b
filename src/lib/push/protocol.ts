// What the service worker says to open pages when a notification is tapped.

/** Answered on the message's port with a `Readiness`. */
export const ASK = 'push:ask';
/** Comes with a `path`. */
export const OPEN = 'push:open';

/** A page is busy while leaving it would lose work or end a broadcast. */
export type Readiness = 'playing' | 'idle' | 'busy';
