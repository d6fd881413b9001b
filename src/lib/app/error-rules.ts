const BOT = /bot|lighthouse|facebook|google/i;

/** Chromium, Firefox and Safari each have their own words for a request that got no answer. */
const LOST_NETWORK =
  /failed to fetch|networkerror|network error|load failed|dynamically imported module|importing a module script failed|unable to preload/i;

/** React recovers from these by rendering anew: a mismatch, or a page left while it hydrated. */
const RECOVERED = /React error #(418|419|421|422|423|424|425)\b/;

const HARMLESS = /transition was (aborted|skipped)|view ?transition|ResizeObserver loop/i;
const CANCELLED = ['AbortError', 'TimeoutError'];

/** A browser gives only "Script error." for another origin's code, and we load none. */
const NOT_OURS = /-extension:\/\/|webkit-masked-url:|^Script error\.?$/m;

/** Anything can be thrown. */
function read(thrown: unknown) {
  const { name, message, stack, status, statusCode } = Object(thrown) as Record<string, unknown>;
  const text = (value: unknown) => (typeof value === 'string' ? value : '');
  const code = status ?? statusCode;
  return {
    name: text(name),
    message: text(message) || text(thrown),
    stack: text(stack),
    status: typeof code === 'number' ? code : undefined,
  };
}

export function isLostNetwork(thrown: unknown) {
  const { message, status } = read(thrown);
  return status === 0 || LOST_NETWORK.test(message);
}

export interface Failure {
  status: number;
  message: string;
}

/** What the error page shows for an error that nothing handled, or null if the page should stay. */
export function failureOf(thrown: unknown, { userAgent = '', file = '' } = {}): Failure | null {
  const { name, message, stack, status = 500 } = read(thrown);
  const isPassedOver =
    BOT.test(userAgent) ||
    isLostNetwork(thrown) ||
    CANCELLED.includes(name) ||
    RECOVERED.test(message) ||
    HARMLESS.test(message) ||
    NOT_OURS.test([message, stack, file].join('\n'));
  return isPassedOver ? null : { status, message: message || 'No reason was given.' };
}
