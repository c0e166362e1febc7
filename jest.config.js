export default {
  roots: ['apps', 'packages', 'test'],
  testMatch: ['**/*.test.ts'],
  // These need outside servers or a browser, and have commands of their own.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/test/(fleet|soak|browser|install)/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  globalSetup: './scripts/bundle-database.js',
  testTimeout: 120_000,
  workerIdleMemoryLimit: '1GB',
};
