/**
 * The parsers and their libraries, loaded on first use. Call this rather than `import()`, whose
 * path the compiler leaves unchanged inside an `await using` block.
 */
export const loadReader = () => import('./reader/index.ts');
