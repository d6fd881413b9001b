import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { join } from 'node:path';
import tseslint from 'typescript-eslint';

const TESTS = '**/*.test.ts';
// The Astro plugin lints each <script> as a file of its own, which no tsconfig knows.
const ASTRO_SCRIPTS = '**/*.astro/*.{js,ts}';

const SETTINGS_MESSAGE = 'Settings are read in api/platform/config.ts and passed in.';
const ENV_IMPORT = {
  selector: 'ImportDeclaration[source.value=/^(node:)?process$/] [imported.name="env"]',
  message: SETTINGS_MESSAGE,
};
const SITE_MESSAGE = 'The site takes only types from api/ and nothing from cli/.';

export default defineConfig(
  includeIgnoreFile(join(import.meta.dirname, '.gitignore')),
  js.configs.recommended,
  tseslint.configs.strict,
  astro.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      // `import { type A }` still loads the module, which would get round the import rules.
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  {
    files: ['src/**', 'public/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['{api,cli,src}/**/*.{ts,tsx}'],
    ignores: [TESTS, ASTRO_SCRIPTS],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      // `return finish()` is how a guard clause ends here.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        {
          allowNumber: true,
          allowAny: false,
          allowBoolean: false,
          allowNullish: false,
          allowRegExp: false,
        },
      ],
    },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
  },
  {
    files: ['{api,cli,src}/**'],
    ignores: ['api/platform/config.ts', 'cli/launcher/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: SETTINGS_MESSAGE },
      ],
      'no-restricted-syntax': ['error', ENV_IMPORT],
    },
  },
  {
    // dependency-cruiser holds the import rules, but it cannot read .astro files.
    files: ['src/**/*.astro', ASTRO_SCRIPTS],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^(\\.\\./)+api/', allowTypeImports: true, message: SITE_MESSAGE },
            { regex: '^(\\.\\./)+cli/', message: SITE_MESSAGE },
          ],
        },
      ],
      'no-restricted-syntax': [
        'error',
        ENV_IMPORT,
        {
          selector: 'ImportExpression[source.value=/^(\\.\\.\\/)+(api|cli)\\//]',
          message: SITE_MESSAGE,
        },
      ],
    },
  },
  {
    files: [TESTS],
    rules: {
      'no-restricted-syntax': [
        'error',
        ENV_IMPORT,
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"]',
          message: 'Await it, or a failing property leaves its test green.',
        },
      ],
    },
    ignores: ['cli/launcher/**', 'tests/**'],
  },
  {
    // TypeScript knows the global types, which this rule takes for undefined names.
    files: ['**/*.astro'],
    rules: { 'no-undef': 'off' },
  },
);
