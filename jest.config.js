const swc = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, useDefineForClassFields: false },
  },
};

module.exports = {
  testMatch: ['<rootDir>/tests/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.cache'],
  transform: { '\\.[jt]s$': ['@swc/jest', swc] },
  // These come as ES modules only, which Jest cannot require.
  transformIgnorePatterns: ['/node_modules/(?!fractional-indexing|oauth4webapi)'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1'] },
  globalSetup: '<rootDir>/tests/support/global-setup.ts',
  setupFilesAfterEnv: ['<rootDir>/tests/support/matchers.ts'],
  testSequencer: '<rootDir>/tests/support/slowest-first.cjs',
  maxWorkers: 2,
  workerIdleMemoryLimit: '1500MB',
  testTimeout: 120_000,
};
