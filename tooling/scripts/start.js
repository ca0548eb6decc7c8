// `npm start -- ARGS`: runs the checkout's `epiphany` in the folder that npm was called from.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, root } from './checkout.js';

build('@epiphany/cli');
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(join(root, 'packages', 'cli', 'bin', 'epiphany.js')));
