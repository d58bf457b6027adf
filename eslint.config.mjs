import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import tseslint from 'typescript-eslint';

/** A layer rule: files matching `files` may not import from the listed folders or packages. */
const layer = (files, forbidden, { typesFrom = [], ignores = [] } = {}) => ({
  files,
  ignores,
  rules: {
    '@typescript-eslint/no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: forbidden.join('|'),
            message: 'This layer may not import that. See docs/architecture.md.',
          },
          ...typesFrom.map((regex) => ({
            regex,
            allowTypeImports: true,
            message: 'This layer may import only types from there.',
          })),
        ],
      },
    ],
  },
});

const up = (folders) => `^(\\.\\./)+(src/)?(${folders})(/|$)`;
const ORM = '^(@mikro-orm/|pg$)';
const ABOVE_DOMAIN = [up('resolvers|rest-facade|app|web'), '^(express|graphql|type-graphql)$'];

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

  layer(['entities/**'], ['^\\.\\./']),
  layer(['schema/**'], [up('resolvers|rest-facade|domain|platform/(?!validation|ids)[\\w-]+|app|web'), ORM]),
  layer(['resolvers/**'], [up('rest-facade|app|web|domain/statements|platform/(?!errors)\\w+'), ORM], {
    typesFrom: [up('entities/(?!change-catalogue)[\\w-]+')],
  }),
  layer(['rest-facade/**'], [up('entities|schema|resolvers|domain|app|web|platform/(database|jobs)'), ORM]),
  layer(['src/platform/**'], [up('entities|schema|resolvers|rest-facade|domain|app|web')]),
  layer(['src/domain/**'], [...ABOVE_DOMAIN, up('workflows')]),
  layer(['src/domain/workflows/**'], ABOVE_DOMAIN),
  layer(
    ['src/domain/kernel/*', 'src/domain/statements/*'],
    [...ABOVE_DOMAIN, '^\\.\\./(?!\\.\\./|statements/)'],
  ),
  layer(['src/domain/kernel/*/*'], [...ABOVE_DOMAIN, '^\\.\\./\\.\\./(?!\\.\\./|statements/)']),
  layer(['src/web/**'], [`^(\\.\\./)+(src/)?(entities|resolvers|rest-facade|domain|platform)/`]),
);
