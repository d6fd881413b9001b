/** @type {import('knip').KnipConfig} */
export default {
  entry: [
    // The launcher starts these.
    'cli/{main,dev}.ts',
    'bench/run.ts',
    'tests/formats/keep.ts',
    // The crawl starts this.
    'tests/support/seed-demo.ts',
    // Threads start at these, by name.
    'api/platform/worker-start.ts',
    'api/**/*-worker.ts',
    // Kysely calls each one's `up`.
    'api/platform/database/migrations/*.ts',
    // Knip takes the service worker's `srcDir` in astro.config.mjs for the site's, and misses these.
    'src/pages/**/*.{astro,ts}',
    'src/{middleware,content.config}.ts',
    // Knip does not follow a `<script src>`.
    'src/lib/page/{index,keep-place}.ts',
    // astro.config.mjs names these in strings.
    'src/worker/sw.ts',
    'src/lib/{page,embed}/early.ts',
    'src/lib/player/directive.ts',
    'src/lib/page/calm-directive.ts',
  ],
  // The launcher runs them, as `astro check` and `depcruise`.
  ignoreDependencies: ['@astrojs/check', 'dependency-cruiser'],
  // The system's programs, which tests and benchmarks drive.
  ignoreBinaries: ['caddy', 'ffmpeg', 'ffprobe', 'icecast2', 'openssl', 'script'],
};
