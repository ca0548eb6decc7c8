import shared from '@epiphany/config/vitest';

// A test file here mocks `node:fs`.
export default { ...shared, test: { ...shared.test, isolate: true } };
