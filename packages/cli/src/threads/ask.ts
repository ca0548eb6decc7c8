import type { AppServerClient } from '@epiphany/app-server-protocol';
import { lines } from '../format/layout.js';
import { canAsk, confirm } from '../terminal/input.js';
import { printNote } from '../terminal/output.js';
import { yellow } from '../terminal/style.js';

/** Puts commands that need approval to the user, outside the chat. */
export function askAtTerminal(client: AppServerClient): void {
  client.handle('item/commandExecution/requestApproval', async ({ command, reason, outsideSandbox }) => {
    printNote(lines(reason && yellow(reason), `$ ${command}`));
    const question = outsideSandbox ? 'Run it outside the sandbox?' : 'Run it?';
    if (canAsk()) return { decision: (await confirm(question)) ? 'accept' : 'decline' };
    printNote('It needs approval, and there is nobody to ask. If you trust it, add --sandbox danger-full-access.');
    throw new Error('There is nobody to ask.');
  });
}
