import { fileURLToPath } from 'node:url';

/** The folder of the built page: `index.html` and all that it loads. */
export const assetsDirectory: string = fileURLToPath(new URL('../dist/page', import.meta.url));
