import { codeOf } from '../cause.ts';

/** For `catch`: gives the fallback if the key or file is not there, and passes on other errors. */
export const ifMissing =
  <Fallback>(fallback: Fallback) =>
  (error: unknown) => {
    if (!['ENOENT', 'ENOTDIR'].includes(codeOf(error))) throw error;
    return fallback;
  };
