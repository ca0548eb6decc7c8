import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  resolve: { conditions: ['epiphany-source', ...defaultClientConditions] },
  build: {
    outDir: 'dist/page',
    // The content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    // It is served over loopback, where one larger file costs less than several round trips.
    chunkSizeWarningLimit: 1500,
    // React libraries mark their modules "use client", which means nothing to a page with no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: 'licenses.txt' },
    // Every browser that runs the page has light-dark() and nesting; lowering the first would break the theme switch.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
  },
});
