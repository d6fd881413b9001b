export const KB = 1024;
export const MB = 1024 * KB;
export const GB = 1024 * MB;

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function describeBytes(bytes: number): string {
  const [unit, name] = bytes >= GB ? [GB, 'GB'] : bytes >= MB ? [MB, 'MB'] : [KB, 'kB'];
  return `${Number((bytes / unit).toFixed(1))} ${name}`;
}

export const isoTime = (epochMs: number) => new Date(epochMs).toISOString();
