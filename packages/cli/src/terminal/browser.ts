import { spawn } from 'node:child_process';
import { printNote } from './output.js';

export function openInBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => printNote('No browser could be started. Open the address yourself.'))
    .unref();
}
