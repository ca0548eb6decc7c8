/** Kept equal to the manifest's by a test. */
export const VERSION = '0.1.0';
