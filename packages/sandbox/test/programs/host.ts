import { sandboxStatus, startCommand } from '../../src/index.js';

try {
  const command = await startCommand(JSON.parse(process.argv[2] ?? ''));
  console.log(JSON.stringify({ exitCode: await command.exited, output: command.takeOutput(100_000) }));
} catch (error) {
  console.log(JSON.stringify({ error: String(error), status: await sandboxStatus() }));
}
