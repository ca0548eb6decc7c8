import { statSync } from 'node:fs';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { commands } from './commands/table.js';
import { exitCodes } from './exit.js';
import { collect } from './options.js';
import { printable } from './terminal/text.js';
import { version } from './version.js';

function folder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new InvalidArgumentError('No such folder.');
  return path;
}

function override(text: string, earlier?: string[]): string[] {
  if (!/^[^=]+=/.test(text)) throw new InvalidArgumentError('Write it as key=value, such as model=gpt-5.5.');
  return collect(text, earlier);
}

const bareProgram = () =>
  new Command('epiphany')
    .description('A coding agent that never loses its place. With no command, it opens the chat.')
    .option('-c, --config <key=value>', 'override a key of config.toml, with a TOML value (repeatable)', override)
    .option('-p, --profile <name>', 'lay this profile over config.toml')
    .option('-C, --cd <folder>', 'run as if started in this folder', folder)
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

/** Lists every command, but loads and defines only those named. */
export async function buildProgram(names: string[], defaultName?: string): Promise<Command> {
  const program = bareProgram()
    .version(version, '-V, --version', 'print the version')
    .addHelpText('after', '\nExit codes: 0 done; 1 nothing found, or something failed its check; 2 an error.');
  for (const [name, { summary, load }] of commands) {
    const command = program.command(name, { isDefault: name === defaultName }).summary(summary);
    if (names.includes(name)) (await load()).define(command.description(summary));
  }
  return program.hook('preAction', () => process.chdir(program.opts<{ cd?: string }>().cd ?? '.'));
}

export async function runProgram(args: string[]): Promise<void> {
  try {
    const [first, second = ''] = bareProgram().parseOptions(args).operands;
    // The chat is the default only when no word is given, so that a mistyped command never goes to a model.
    const program = await (first === undefined
      ? buildProgram(['chat'], 'chat')
      : buildProgram([first === 'help' ? second : first]));
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) process.exitCode = exitCodes.error;
  }
}
