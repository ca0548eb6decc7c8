import type { Command } from 'commander';
import { cwdForResume } from '../options.js';
import { addThreadOptions } from '../threads/settings.js';

export function define(command: Command): void {
  addThreadOptions(command)
    .argument('[thread]', "a thread's id (default: choose from a list)")
    .option('--last', "take this folder's latest chat")
    .addHelpText('after', '\nA thread goes on in its own folder. If that has moved, give the new one with -C.')
    .action(async (thread: string | undefined, { last }: { last?: boolean }) => {
      const { runChat } = await import('../chat/run.js');
      await runChat(
        command,
        thread || last ? { kind: 'resume', thread, cwd: cwdForResume(command) } : { kind: 'pick' },
      );
    });
}
