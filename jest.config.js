module.exports = {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  runtime: '<rootDir>/tests/support/runtime.cjs',
  globalSetup: '<rootDir>/tests/support/global-setup.ts',
  setupFilesAfterEnv: ['<rootDir>/tests/support/matchers.ts', '<rootDir>/tests/support/strict-leaves.ts'],
  testSequencer: '<rootDir>/tests/support/slowest-first.cjs',
  maxWorkers: 2,
  workerIdleMemoryLimit: '2500MB',
  testTimeout: 120_000,
};
