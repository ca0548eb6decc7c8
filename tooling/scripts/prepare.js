// npm runs this when it installs from a git URL, and then packs the bundle. pnpm runs it on every install, where it has no job.
import { build } from './checkout.js';

if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) build('@epiphany/cli');
