export { default } from '@epiphany/config/vitest';
