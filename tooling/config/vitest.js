// Turbo builds a package's siblings before its tests, and Node then loads them as they are.
// Run by hand, a test loads them from source, so it needs no build of them.
const siblingsAreBuilt = Boolean(process.env.TURBO_HASH);

export default {
  ssr: { resolve: { conditions: siblingsAreBuilt ? ['node'] : ['epiphany-source', 'node'] } },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Loading costs more than most files' tests, so a worker loads each module once, and what it compiles is kept.
    // A package whose tests call `vi.mock` has to turn isolation on again.
    isolate: false,
    unstubEnvs: true,
    experimental: { fsModuleCache: !siblingsAreBuilt, fsModuleCachePath: 'node_modules/.cache/vitest' },
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // As the executable does: else V8 spends many seconds optimising the grammars.
    execArgv: ['--liftoff-only'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
};
