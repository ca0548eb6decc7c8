import { defaultClientConditions, defineConfig } from 'vite';

/** It would slow the page's start, and tries an eval that the content security policy forbids. */
const withoutZod = {
  name: 'without-zod',
  generateBundle(_options, bundle) {
    const drawnIn = Object.values(bundle).flatMap(({ modules = {} }) => Object.entries(modules));
    if (drawnIn.some(([id, { renderedLength }]) => renderedLength > 0 && id.includes('/node_modules/zod/')))
      this.error('The page imports a value from a file that has schemas. Move that value to a file of its own.');
  },
};

export default defineConfig({
  plugins: [withoutZod],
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
