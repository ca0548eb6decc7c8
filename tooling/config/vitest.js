export default {
  // Siblings load from source, so a test needs no build of them.
  ssr: { resolve: { conditions: ['epiphany-source', 'node'] } },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};
