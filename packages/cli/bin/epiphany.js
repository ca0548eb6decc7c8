#!/usr/bin/env node
// This folder is CommonJS for the sake of the hook, which cannot afford to start the loader of ES modules.
if (process.argv.length === 3 && process.argv[2] === 'hook') require('../dist/hook.cjs');
else if (process.argv[2] === 'app-server' || process.argv[2] === 'search') require('../dist/quick.cjs');
else void import('../dist/main.js');
