import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { unifiedDiff } from '@epiphany/apply-patch';
import { findProject, writeWhole } from '@epiphany/workspace';
import { Argument, type Command } from 'commander';
import { lines } from '../format/layout.js';
import { hosts, type Launcher } from '../setup/hosts.js';
import { type FileEdit, planInstall, planRemoval } from '../setup/plan.js';
import { print, printNote, printWarning } from '../terminal/output.js';
import { green, red } from '../terminal/style.js';

/** By name if the host will find it so. What a package manager adds to PATH for one script will be gone by then. */
function findLauncher(): Launcher {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const lasting = folders.filter((folder) => isAbsolute(folder) && !folder.includes('node_modules'));
  if (lasting.some((folder) => existsSync(join(folder, 'epiphany')))) return ['epiphany'];
  return [process.execPath, realpathSync(process.argv[1] ?? '')];
}

function formatEdit(root: string, { path, before, after }: FileEdit): string {
  const rows = unifiedDiff(relative(root, path), before, after).trimEnd().split(/\r?\n/);
  return lines(rows.map((row) => (row.startsWith('+') ? green(row) : row.startsWith('-') ? red(row) : row)));
}

function write(root: string, { path, after }: FileEdit): void {
  const options = { shared: true, durable: true };
  if (after !== null) return writeWhole(path, after, options);
  // Removing a link would leave our entries in the file that it leads to.
  if (lstatSync(path).isSymbolicLink()) return writeWhole(path, path.endsWith('.json') ? '{}\n' : '', options);
  rmSync(path);
  const folder = dirname(path);
  if (folder !== root && lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}

function setUp(name: keyof typeof hosts, { remove, dryRun }: { remove?: boolean; dryRun?: boolean }): void {
  const host = hosts[name];
  const root = findProject(process.cwd()).root;
  const launcher = findLauncher();
  const edits = remove ? planRemoval(root, host) : planInstall(root, host, launcher);
  if (edits.length === 0) {
    return printNote(
      `Epiphany is ${remove ? 'not' : 'already'} set up for ${host.title} in ${root}. Nothing to change.`,
    );
  }
  for (const edit of edits) print(formatEdit(root, edit));
  if (dryRun) return printNote('Nothing was written.');
  for (const edit of edits) write(root, edit);
  if (remove) return printNote(`Epiphany is removed from ${host.title} in ${root}. Its threads are kept.`);
  if (launcher.length > 1) {
    printWarning('epiphany is not on PATH, so these files name its place on this machine, and are not fit to share.');
  }
  printNote(`Epiphany is set up for ${host.title} in ${root}.\n${host.nextStep}`);
}

export function define(command: Command): void {
  command
    .description("Add Epiphany's MCP server and hooks to the project's settings of another agent, and show the change.")
    .addArgument(new Argument('<host>', 'the agent').choices(Object.keys(hosts)))
    .option('--remove', 'take them out again')
    .option('--dry-run', 'show the change, and write nothing')
    .action(setUp);
}
