import { homedir } from 'node:os';
import { join } from 'node:path';
import { importCodex, type ImportReport } from '@epiphany/import-codex';
import { Argument, type Command } from 'commander';
import { exitCodes } from '../exit.js';
import { count } from '../format/layout.js';
import { print, printJson, printWarning } from '../terminal/output.js';

const SHOWN_LINES = 10;

function printReport({ imported, extended, unchanged, ignored, skipped, damaged }: ImportReport): void {
  for (const { path, reason } of skipped) printWarning(`Skipped ${path}. ${reason}`);
  for (const { path, lines } of damaged) {
    const numbers = lines.slice(0, SHOWN_LINES).join(', ') + (lines.length > SHOWN_LINES ? ', …' : '');
    printWarning(`Left out ${count(lines.length, 'line')} of ${path} that cannot be read: ${numbers}.`);
  }
  const others = {
    'brought up to date': extended,
    'already here': unchanged,
    'empty or of sub-agents': ignored,
    skipped,
  };
  const tallies = Object.entries(others).flatMap(([what, { length }]) => (length > 0 ? [`${length} ${what}`] : []));
  print(`${[`Imported ${count(imported.length, 'thread')}`, ...tallies].join('; ')}.`);
  if (imported.length > 0) print('`epiphany threads --all` lists them, and with --archived the archived ones.');
}

export function define(command: Command): void {
  command
    .description("Copy Codex's threads, with their ids, names and times. Codex's own files are only read.")
    .addArgument(new Argument('<agent>', 'whose threads').choices(['codex']))
    .option('--from <folder>', "Codex's home (default: $CODEX_HOME, or ~/.codex)")
    .option('--json', 'print JSON')
    .addHelpText('after', '\nIt can be run again, and then adds only what is new. Exits 1 if it skipped a thread.')
    .action(async (_agent: string, { from, json }: { from?: string; json?: boolean }) => {
      const folder = from ?? (process.env.CODEX_HOME || join(homedir(), '.codex'));
      const report = await importCodex(folder);
      if (json) printJson(report);
      else printReport(report);
      if (report.skipped.length > 0) process.exitCode = exitCodes.negative;
    });
}
