import type { Command } from 'commander';
import { diagnose, type Finding } from '../doctor.js';
import { exitCodes } from '../exit.js';
import { indent } from '../format/layout.js';
import { withHarness } from '../harness.js';
import { overridesOf } from '../options.js';
import { print, printJson } from '../terminal/output.js';
import { bold, green, red, yellow } from '../terminal/style.js';

const MARKS = { ok: green('✓'), warning: yellow('!'), problem: red('✗') };

const formatFinding = ({ name, status, detail }: Finding): string =>
  `${MARKS[status]} ${bold(name.padEnd(8))} ${indent(detail, ' '.repeat(11)).trimStart()}`;

export function define(command: Command): void {
  command
    .description('Test the config, model, sandbox, git, index and map. Exits 1 on a problem, but not on a warning.')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) =>
      withHarness(async (harness) => {
        const findings: Finding[] = [];
        for await (const finding of diagnose(harness)) {
          findings.push(finding);
          if (!json) print(formatFinding(finding));
        }
        if (json) printJson(findings);
        if (findings.some(({ status }) => status === 'problem')) process.exitCode = exitCodes.negative;
      }, overridesOf(command)),
    );
}
