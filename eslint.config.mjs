import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import tseslint from 'typescript-eslint';
import imports from './src/app/tools/import-rules.mjs';

/** The files under `folder` import of ours only what `may` and `typesFrom` list, and nothing in `never`. */
const layer = (folder, rule) => ({
  files: [`${folder}/**`],
  plugins: { imports },
  rules: { 'imports/layers': ['error', rule], 'imports/no-area-cycles': 'error' },
});

const ORM = ['@mikro-orm', 'pg'];
const TRANSPORT = ['express', 'graphql', 'type-graphql'];
const UNDER_DOMAIN = ['entities', 'schema', 'src/platform', 'src/markdown'];

export default tseslint.config(
  { ignores: ['dist', 'data', '.cache', '**/graphql-env.d.ts', '**/node_modules'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['tests/**'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/no-non-null-assertion': 'error' },
  },
  {
    files: ['src/web/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  { files: ['tests/**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: {
      globals: { console: 'readonly', process: 'readonly', require: 'readonly', module: 'writable' },
    },
  },

  layer('entities', { may: ['entities'] }),
  layer('schema', {
    may: [
      'src/zones',
      'schema',
      'entities',
      'src/platform/validation',
      'src/platform/ids',
      'src/platform/mail-address',
    ],
    never: ORM,
  }),
  layer('resolvers', {
    may: [
      'src/zones',
      'resolvers',
      'schema',
      'src/domain',
      'src/platform/errors',
      'entities/change-catalogue',
    ],
    typesFrom: ['entities'],
    never: [...ORM, /\.sql$/],
  }),
  layer('rest-facade', {
    may: ['rest-facade', 'src/platform'],
    typesFrom: ['schema/input-limits'],
    never: [...ORM, 'src/platform/database', 'src/platform/jobs'],
  }),
  layer('src/mcp', {
    may: [
      'src/mcp',
      'rest-facade/graphql',
      'src/platform/errors',
      'src/platform/ids',
      'src/platform/package',
    ],
    never: ORM,
  }),
  layer('src/platform', { may: ['src/platform'] }),
  layer('src/domain', {
    may: [...UNDER_DOMAIN, 'src/domain'],
    never: [...TRANSPORT, 'src/domain/workflows'],
  }),
  layer('src/domain/workflows', { may: [...UNDER_DOMAIN, 'src/domain'], never: TRANSPORT }),
  layer('src/domain/kernel', { may: [...UNDER_DOMAIN, 'src/domain/kernel'], never: TRANSPORT }),
  layer('src/markdown', { may: ['src/markdown'], never: [/^node:/] }),
  layer('src/zones', { may: ['src/zones'], never: [/^node:/] }),
  layer('src/client', { may: ['src/client'], never: [/^node:/, 'react'] }),
  layer('src/web', { may: ['src/web', 'src/client', 'src/markdown', 'src/zones'] }),
);
