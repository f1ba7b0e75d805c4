import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/*.test.ts'],
    globalSetup: 'src/support/setup.ts',
    testTimeout: 180_000,
    hookTimeout: 600_000,
  },
});
