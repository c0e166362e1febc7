export default {
  roots: ['apps', 'packages', 'test'],
  testMatch: ['**/*.test.ts'],
  // These take long or need outside servers or a browser, and have commands of their own.
  testPathIgnorePatterns: [
    '/node_modules/',
    '<rootDir>/test/(fleet|soak|browser|install|limits|readers)/',
    '\\.slow\\.test\\.ts$',
  ],
  // A worker loads and compiles the product once, where jest's own runner does so for every test file.
  runner: './packages/testing/jest/runner.js',
  setupFiles: ['./packages/testing/jest/worker-setup.js'],
  globalSetup: './packages/testing/jest/setup.js',
  globalTeardown: './packages/testing/jest/teardown.js',
  transform: {},
  maxWorkers: '100%',
};
