export default {
  // Siblings load from source, so a test needs no build of them.
  ssr: { resolve: { conditions: ['epiphany-source', 'node'] } },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // As the executable does: else V8 spends many seconds optimising the grammars.
    execArgv: ['--liftoff-only'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};
