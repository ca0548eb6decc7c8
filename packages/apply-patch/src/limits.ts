export const MEBIBYTE = 1024 * 1024;

export const MAX_PATCH_BYTES = 8 * MEBIBYTE;
export const MAX_OPERATIONS = 2000;
export const MAX_FILE_BYTES = 32 * MEBIBYTE;
/** Everything that one patch reads or rewrites, since a plan holds it all in memory. */
export const MAX_TOTAL_BYTES = 256 * MEBIBYTE;
/** Per file. Only context that nearly matches in thousands of places comes close. */
export const MAX_COMPARISONS = 20_000_000;
