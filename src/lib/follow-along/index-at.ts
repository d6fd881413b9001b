/** A seek lands on a frame, which may begin a moment before the time that was asked for. */
const SLACK_SECONDS = 0.1;

/** Which of these starts was passed last, or -1. */
export const indexAt = (starts: number[], seconds: number) =>
  starts.findLastIndex((start) => start <= seconds + SLACK_SECONDS);
