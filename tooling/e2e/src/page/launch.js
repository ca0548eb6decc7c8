// Plain JavaScript, since the screenshot script runs it with no build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';

const executable = fileURLToPath(new URL('../../../../packages/cli/bin/epiphany.js', import.meta.url));

export const chromiumPath =
  process.env.CHROMIUM_PATH ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find((path) => existsSync(path));

/** Without the networking flags, Chromium calls its maker's servers at every start. LCD text would fringe a picture. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: chromiumPath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-lcd-text',
    ],
  });

/** Chromium or, if `FIREFOX_PATH` names one, an ordinary Firefox. Playwright 1.66 sends a command that its ESR lacks. */
export const launchBrowser = () =>
  process.env.FIREFOX_PATH
    ? firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX_PATH })
    : launchChromium();

/** The narrowest width that is supported. */
export const narrowWindow = { viewport: { width: 1024, height: 768 } };

/** Runs the built executable with its own home, and with none of the caller's keys. */
export function spawnEpiphany(args, { cwd, home }) {
  const env = { PATH: process.env.PATH, HOME: home, EPIPHANY_HOME: home };
  const child = spawn(process.execPath, [executable, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, errors }));
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  return { stdout: child.stdout, ended, stop };
}

/** Starts `epiphany ui`, and gives the address that it prints. */
export async function startUi(place) {
  const { stdout, ended, stop } = spawnEpiphany(['ui', '--port', '0', '--no-open'], place);
  for await (const line of createInterface({ input: stdout })) return { url: new URL(line), stop };
  throw new Error(`epiphany ui printed no address: ${(await ended).errors}`);
}
