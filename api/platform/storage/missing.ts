/** For `catch`: gives the fallback if the key or file is not there, and passes on other errors. */
export const ifMissing =
  <Fallback>(fallback: Fallback) =>
  (error: unknown) => {
    if (!['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return fallback;
  };
