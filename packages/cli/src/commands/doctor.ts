import type { Command } from 'commander';
import { diagnose, type Finding } from '../doctor.js';
import { diagnoseLive } from '../doctor-live.js';
import { exitCodes } from '../exit.js';
import { indent } from '../format/layout.js';
import { print, printJson } from '../terminal/output.js';
import { bold, green, red, yellow } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';

const MARKS = { ok: green('✓'), warning: yellow('!'), problem: red('✗') };

const formatFinding = ({ name, status, detail }: Finding): string =>
  `${MARKS[status]} ${bold(name.padEnd(10))} ${indent(detail, ' '.repeat(13)).trimStart()}`;

async function report(found: AsyncIterable<Finding>, json: boolean | undefined): Promise<void> {
  const findings: Finding[] = [];
  for await (const finding of found) {
    findings.push(finding);
    if (!json) print(formatFinding(finding));
  }
  if (json) printJson(findings);
  if (findings.some(({ status }) => status === 'problem')) process.exitCode = exitCodes.negative;
}

export function define(command: Command): void {
  command
    .description('Test the config, model, sandbox, git, index and map. Exits 1 on a problem, but not on a warning.')
    .option('--live', 'instead, give the model a short task in a temporary folder, which spends tokens')
    .option('--json', 'print JSON')
    .action(({ json, live }: { json?: boolean; live?: boolean }) =>
      withClient(command, async (client) => {
        if (!live) return report(diagnose(client), json);
        const { error, mcpServers } = await client.request('config/epiphany/status', {});
        if (error) throw new Error(error);
        return report(diagnoseLive(client, mcpServers), json);
      }),
    );
}
