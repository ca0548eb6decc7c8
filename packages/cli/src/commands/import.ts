import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { importCodex, type ImportReport } from '@epiphany/import-codex';
import { EpiphanyError } from '@epiphany/protocol';
import { Home } from '@epiphany/rollout';
import { claudeHome, codexHome } from '@epiphany/settings';
import { Argument, type Command } from 'commander';
import { exitCodes } from '../exit.js';
import { count } from '../format/layout.js';
import { type ImportedSettings, importSettings } from '../setup/import-settings.js';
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

interface ImportOptions {
  from?: string;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

async function importFrom(named: 'codex' | 'claude' | undefined, options: ImportOptions): Promise<void> {
  const { from, dryRun, json } = options;
  if (from && !named) throw new EpiphanyError('invalidParams', '--from needs an agent: codex or claude.');
  const homes = { codex: from ? resolve(from) : codexHome(), claude: from ? resolve(from) : claudeHome() };
  const codexHas = (...names: string[]): boolean => names.some((name) => existsSync(join(homes.codex, name)));
  const agents = named ? [named] : (['codex', 'claude'] as const);

  const settings: Record<string, ImportedSettings> = {};
  for (const agent of agents) {
    try {
      settings[agent] = await importSettings(agent, homes[agent], new Home().path('config.toml'), options);
    } catch (error) {
      // The threads can come all the same.
      if (!(error instanceof EpiphanyError)) throw error;
      printWarning(error.message);
      process.exitCode = exitCodes.negative;
    }
  }
  // Asked for Codex, with nothing at all there, it is the importer that says so.
  const wantsThreads = codexHas('sessions', 'archived_sessions') || (named && !codexHas('config.toml', 'hooks.json'));
  const report = named !== 'claude' && wantsThreads && !dryRun ? await importCodex(homes.codex) : undefined;
  if (json) printJson({ ...report, settings });
  else if (report) printReport(report);
  else if (!process.exitCode && Object.values(settings).every(({ keys, hooks }) => keys.length + hooks.length === 0))
    print(`There are no new settings in ${agents.map((agent) => homes[agent]).join(' or ')}.`);
  if (report?.skipped.length) process.exitCode = exitCodes.negative;
}

export function define(command: Command): void {
  command
    .description(
      "Copy your settings, MCP servers and hooks, after a preview, and Codex's threads. The agents' own files are only read.",
    )
    .addArgument(new Argument('[agent]', 'whose (default: both)').choices(['codex', 'claude']))
    .option('--from <folder>', "the agent's home (default: $CODEX_HOME or ~/.codex; $CLAUDE_CONFIG_DIR or ~/.claude)")
    .option('-y, --yes', 'add the settings without asking')
    .option('--dry-run', 'show the settings, and write nothing')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nIt can be run again, and then adds only what is new. Exits 1 if it skipped a thread or a file.',
    )
    .action(importFrom);
}
