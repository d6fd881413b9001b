const FEATURE_FILE = '^api/(?!platform/)[^/]+/';
const FEATURE_ENTRY = '^api/[^/]+/index\\.ts$';
const FEATURE_FOLDER = '^api/[^/]+$';

// eslint.config.js applies the two rules about the site to .astro files.
const rules = [
  {
    name: 'site-takes-only-types-from-api',
    comment: 'The API may run elsewhere: call it through the client, and use "import type".',
    from: { path: '^src/' },
    to: { path: '^api/', dependencyTypesNot: ['type-only', 'type-import'] },
  },
  {
    name: 'site-imports-no-cli',
    comment: 'cli/ wires the parts together, so no part depends on it.',
    from: { path: '^src/' },
    to: { path: '^cli/' },
  },
  {
    name: 'api-stands-alone',
    comment: 'The API knows nothing of the site or of the command that starts it.',
    from: { path: '^api/' },
    to: { path: '^(src|cli)/' },
  },
  {
    name: 'features-meet-at-index',
    comment: "Import from the other feature's index.ts.",
    from: { path: '^api/([^/]+)/' },
    to: { path: FEATURE_FILE, pathNot: ['^api/$1/', FEATURE_ENTRY] },
  },
  {
    name: 'wiring-uses-index',
    comment: "Import from the feature's index.ts.",
    from: { path: ['^cli/', '^api/[^/]+$'] },
    to: { path: FEATURE_FILE, pathNot: FEATURE_ENTRY },
  },
  {
    name: 'features-depend-one-way',
    comment: 'Move the shared part into one of the features, or pass it in from cli/.',
    scope: 'folder',
    from: { path: FEATURE_FOLDER },
    to: { path: FEATURE_FOLDER, circular: true },
  },
  {
    name: 'platform-imports-no-feature',
    comment: 'Features build on the platform, never the other way round.',
    from: { path: '^api/platform/' },
    to: { path: '^api/', pathNot: '^api/platform/' },
  },
  {
    name: 'launcher-needs-no-install',
    comment: 'The launcher runs before anything is installed or built.',
    from: { path: '^cli/launcher/.+\\.mjs$' },
    to: { pathNot: '^cli/launcher/.+\\.mjs$', dependencyTypesNot: ['core'] },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    exclude: '\\.test\\.ts$',
    doNotFollow: { path: 'node_modules' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
