import { Argument, type Command } from 'commander';
import { completionScripts, describeCommands } from '../completion-scripts.js';
import { buildProgram } from '../program.js';
import { print } from '../terminal/output.js';
import { commands } from './table.js';

const INSTALLING = `
To load it in every shell:
  bash   add to ~/.bashrc:  source <(epiphany completions bash)
  zsh    add to ~/.zshrc, after compinit:  source <(epiphany completions zsh)
  fish   epiphany completions fish > ~/.config/fish/conf.d/epiphany.fish`;

export function define(command: Command): void {
  command
    .addArgument(new Argument('<shell>', 'the shell').choices(Object.keys(completionScripts)))
    .addHelpText('after', INSTALLING)
    .action(async (shell: keyof typeof completionScripts) => {
      const program = await buildProgram([...commands.keys()]);
      print(completionScripts[shell](describeCommands(program)));
    });
}
