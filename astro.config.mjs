import { createHash } from 'node:crypto';
import node from '@astrojs/node';
import react from '@astrojs/react';
import pwa from '@vite-pwa/astro';
import { defineConfig } from 'astro/config';
import { build } from 'rolldown';
import { chunkUrl } from './src/build/chunk-url.mjs';
import { chunkGroups } from './src/build/chunks.mjs';
import { onlyTheShell } from './src/build/shell.mjs';

// What must run before the first paint is inlined in every page, so the policy needs its hash.
/** @param {string} input */
async function inlineScript(input) {
  const { output } = await build({ input, output: { format: 'iife', minify: true }, write: false });
  return output[0].code.trim();
}
const earlyScript = await inlineScript('src/lib/page/early.ts');
const embedScript = await inlineScript('src/lib/embed/early.ts');

/** @type {(script: string) => `sha256-${string}`} */
const hashOf = (script) => `sha256-${createHash('sha256').update(script).digest('base64')}`;

/** @type {import('astro').AstroIntegration} */
const directives = {
  name: 'skywave:client-directives',
  hooks: {
    'astro:config:setup': ({ addClientDirective }) => {
      addClientDirective({ name: 'sound', entrypoint: './src/lib/player/directive.ts' });
      addClientDirective({ name: 'calm', entrypoint: './src/lib/page/calm-directive.ts' });
    },
  },
};

const serviceWorker = pwa({
  strategies: 'injectManifest',
  srcDir: 'src/worker',
  filename: 'sw.ts',
  scope: '/',
  injectRegister: false,
  // It carries the site's name, so it is a page.
  manifest: false,
  injectManifest: {
    rollupFormat: 'iife',
    minify: true,
    globPatterns: ['**/*.{html,js,css,svg}'],
    manifestTransforms: [onlyTheShell('dist/site/client')],
  },
});

export default defineConfig({
  output: 'server',
  outDir: 'dist/site',
  adapter: node({
    mode: 'middleware',
    // Files go straight to the API; a page only ever receives a short form.
    bodySizeLimit: 64 * 1024,
    staticHeaders: true,
    // Streaming would send 200 before a component fails, and then leave the page hanging.
    experimentalDisableStreaming: true,
  }),
  integrations: [react(), directives, serviceWorker],
  // Sessions would bake this machine's path into the build, and the API keeps them anyway.
  session: false,
  prefetch: false,
  devToolbar: { enabled: false },
  markdown: { syntaxHighlight: false },
  // The API makes every picture size.
  image: { service: { entrypoint: 'astro/assets/services/noop' } },
  // On a slow link a round trip costs more than sending the styles with each page.
  build: { inlineStylesheets: 'always' },
  security: {
    // The middleware checks a CSRF token instead, which also works behind any proxy.
    checkOrigin: false,
    csp: {
      directives: [
        "default-src 'self'",
        "img-src 'self' data: blob:",
        // The relay's address is a setting, which a policy fixed at build time cannot name.
        'media-src *',
        "base-uri 'none'",
        "object-src 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
      ],
      scriptDirective: {
        hashes: [earlyScript, embedScript].map(hashOf),
      },
      styleDirective: { resources: ["'self'", "'unsafe-inline'"] },
    },
  },
  vite: {
    plugins: [chunkUrl()],
    define: {
      EARLY_SCRIPT: JSON.stringify(earlyScript),
      EMBED_SCRIPT: JSON.stringify(embedScript),
    },
    // A script that Astro inlines runs into the policy after a client-side navigation.
    build: { assetsInlineLimit: 0 },
    environments: {
      client: {
        build: { rolldownOptions: { output: { codeSplitting: { groups: chunkGroups } } } },
      },
    },
    // Bundling lets the package run without Astro or React; the dev server cannot load them so.
    ssr: { noExternal: process.argv.includes('build') || undefined },
    // Found late, these would make the dev server reload its first page.
    optimizeDeps: {
      include: [
        'nanostores',
        '@nanostores/react',
        'ofetch',
        'tus-js-client',
        ...['charts', 'core', 'dropzone', 'form', 'hooks'].map((name) => `@mantine/${name}`),
      ],
    },
    server: { watch: { ignored: ['**/data/**', '**/demo-data/**', '**/.cache/**'] } },
  },
});
