import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';
import type { Config } from './config.ts';
import { describeError } from './redaction.ts';
import { skipRepeatedOutages } from './log-repeats.ts';

export type Log = Logger<'http'>;

/** JSON lines; in a terminal, readable ones, where requests would bury the links that matter. */
export function createLog({ logLevel }: Config): Log {
  const inTerminal = process.stdout.isTTY;
  return pino<'http'>(
    {
      level: logLevel ?? (inTerminal ? 'info' : 'http'),
      customLevels: { http: 25 },
      base: null,
      serializers: { err: (error: unknown) => describeError(error) },
      hooks: { logMethod: skipRepeatedOutages() },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    inTerminal ? pretty({ sync: true }) : inBatches(process.stdout),
  );
}

/** One write for each turn of the event loop, since a write costs as much as a cached page. */
function inBatches(output: NodeJS.WriteStream) {
  let lines = '';
  function flush() {
    if (lines) output.write(lines);
    lines = '';
  }
  return {
    write(line: string) {
      if (!lines) setImmediate(flush);
      lines += line;
      // Anything else may be the last that the process says.
      if (!line.startsWith('{"level":"http"')) flush();
    },
  };
}
