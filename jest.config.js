export default {
  roots: ['apps', 'packages', 'test'],
  testMatch: ['**/*.test.ts'],
  // These take long or need outside servers or a browser, and have commands of their own.
  testPathIgnorePatterns: [
    '/node_modules/',
    '<rootDir>/test/(fleet|soak|browser|install|limits|readers)/',
    '\\.slow\\.test\\.ts$',
  ],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  globalSetup: './packages/testing/jest/setup.js',
  globalTeardown: './packages/testing/jest/teardown.js',
  testEnvironment: './packages/testing/jest/environment.js',
  testTimeout: 120_000,
  maxWorkers: '100%',
  // Node never frees a finished test file's modules, so workers are replaced as they grow.
  workerIdleMemoryLimit: '700MB',
};
