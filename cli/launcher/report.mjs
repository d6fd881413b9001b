/** A failure that the user can act on, so it is shown as a sentence and without a stack. */
export class LaunchError extends Error {
  /** @param {string} message */
  constructor(message, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

export class Interrupted extends LaunchError {
  /** @param {number} exitCode */
  constructor(exitCode) {
    super('Stopped.', exitCode);
  }
}

/**
 * Writes to standard error, which leaves standard output to the program that is launched.
 * @param {string} line
 */
export function say(line) {
  console.error(line);
}

/** @param {unknown} error */
export function reportFailure(error) {
  if (!(error instanceof LaunchError)) throw error;
  if (error.message) say(error.message);
  process.exitCode = error.exitCode;
}
