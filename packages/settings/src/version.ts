import { createRequire } from 'node:module';

/** Of the package that this code ships in: the manifest lies one folder up from the source, the build and the bundle alike. */
export const VERSION: string = createRequire(import.meta.url)('../package.json').version;
