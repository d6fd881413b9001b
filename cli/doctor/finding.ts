export interface Finding {
  /** A fault stops the site or a part of it. A warning may well be what the operator wants. */
  level: 'ok' | 'warning' | 'fault';
  text: string;
  remedy?: string;
}

/** A check yields as it goes, so that what it has found outlives its deadline. */
export type Findings = AsyncIterable<Finding> | Iterable<Finding>;

export const ok = (text: string): Finding => ({ level: 'ok', text });

export const warning = (text: string, remedy: string): Finding => ({
  level: 'warning',
  text,
  remedy,
});

export const fault = (text: string, remedy?: string): Finding => ({ level: 'fault', text, remedy });
