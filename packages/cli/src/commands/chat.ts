import type { Command } from 'commander';
import { addThreadOptions } from '../threads/settings.js';

export function define(command: Command): void {
  addThreadOptions(command)
    .description('Work with the agent in the terminal. This is what `epiphany` does with no command.')
    .argument('[prompt]', 'a first message')
    .action(async (prompt?: string) => {
      const { runChat } = await import('../chat/run.js');
      await runChat(command, { kind: 'new', prompt });
    });
}
