/** The other side of a race with something that may never come. */
export const after = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));
