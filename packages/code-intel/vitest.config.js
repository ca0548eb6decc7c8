import shared from '@epiphany/config/vitest';

// A test file here mocks `node:fs`, also for the sibling that reads the files.
export default { ...shared, test: { ...shared.test, isolate: true, server: { deps: { inline: [/\/packages\//] } } } };
