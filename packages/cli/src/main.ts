import { commands } from './commands/table.js';
import { exitCodes, reportFailure } from './exit.js';

async function run(args: string[]): Promise<void> {
  const [name = '', ...rest] = args;
  const runBare = rest.length === 0 ? (await commands.get(name)?.load())?.runBare : undefined;
  if (runBare) return runBare();
  const { runProgram } = await import('./program.js');
  await runProgram(args);
}

// When the reader leaves early, as `head` does, the command still finishes, so that its exit code is the true one.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
});
process.stderr.on('error', () => {}); // There is nowhere left to report it.
process.on('uncaughtException', (error) => {
  reportFailure(error);
  process.exit(exitCodes.error);
});

void run(process.argv.slice(2))
  .catch(reportFailure)
  // Exits once the output is written, without waiting for idle sockets or workers.
  .then(() => process.stdout.write('', () => setImmediate(() => process.exit())));
