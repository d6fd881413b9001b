import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 30_000,
    hookTimeout: 30_000,
    maxWorkers: 2,
    // Each test makes its own site, so loading every library again for each file buys nothing.
    isolate: false,
    // Worker threads strip their types in WebAssembly, and V8 can crash while it frees that code.
    execArgv: ['--no-wasm-code-gc'],
    // Set here as well as in the launcher, for editors that run Vitest themselves.
    env: { FETCH_HOSTS: '127.0.0.1' },
    projects: [
      { test: { name: 'unit', include: ['{api,cli,src}/**/*.test.ts'] } },
      { test: { name: 'integration', include: ['tests/integration/**/*.test.ts'] } },
      {
        test: {
          name: 'postgres',
          include: ['api/**/*.test.ts', 'tests/integration/{generated-calls,query-counts}.test.ts'],
          // These use no database.
          exclude: [
            'api/media/audio/**',
            'api/frames/**',
            'api/live/protocol/**',
            'api/podcasts/reader/**',
          ],
          globalSetup: 'tests/support/postgres-setup.ts',
        },
      },
    ],
  },
});
