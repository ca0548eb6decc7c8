import shared from '@epiphany/config/vitest';

// These tests mostly wait for a process, so they need no core kept free for the runner.
export default { ...shared, test: { ...shared.test, maxWorkers: '100%' } };
