const SUFFIX = '?chunk-url';

/**
 * `import url from './module.ts?chunk-url'` gives the address of a module that is loaded later.
 * Unlike `?worker&url`, it shares its imports, and so their state, with the page.
 * @returns {import('vite').Plugin}
 */
export const chunkUrl = () => ({
  name: 'skywave:chunk-url',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const path = id.slice(0, -SUFFIX.length);
    const { mode, name, config } = this.environment;
    if (mode !== 'build' || name !== 'client')
      return `export default ${JSON.stringify(path.slice(config.root.length))}`;
    const chunk = this.emitFile({ type: 'chunk', id: path, name: path.split('/').at(-2) });
    return `export default import.meta.ROLLUP_FILE_URL_${chunk}`;
  },
});
