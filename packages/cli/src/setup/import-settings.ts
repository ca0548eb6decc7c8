import { dirname, join } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { Masks, secretsAmong, secretsIn } from '@epiphany/sandbox';
import { claudeHome, codexHome, planSettingsImport, type SettingsImport, secretsOfConfig } from '@epiphany/settings';
import { realPath, relativeInside, writeWhole } from '@epiphany/workspace';
import { lines } from '../format/layout.js';
import { formatUnsupported } from '../format/setup.js';
import { canAsk, confirm } from '../terminal/input.js';
import { printNote } from '../terminal/output.js';
import { bold, green } from '../terminal/style.js';
import { type Document, valueAt } from './document.js';
import { put } from './entries.js';
import { planFile } from './plan.js';

/** A variable, an option or a header in a command. */
const NAMED_VALUE = /\b(\w[\w-]{0,60})(?:=|: )["']?((?:Bearer )?[^\s"'$]+)/g;

export interface ImportedSettings {
  /** By name: their values may be secrets. */
  keys: string[];
  hooks: string[];
  leftOut: SettingsImport['leftOut'];
  written: boolean;
}

function addHooks(document: Document, hooks: SettingsImport['hooks']): void {
  for (const { event, matcher, ...hook } of hooks) {
    const group = JSON.parse(JSON.stringify({ matcher, hooks: [{ type: 'command', ...hook }] }));
    put(document, ['hooks', event, Object(valueAt(document.value, ['hooks', event])).length ?? 0], group);
  }
}

function preview({ keys, hooks, leftOut }: SettingsImport, configFile: string, hooksFile: string): string {
  const secrets = keys.flatMap(({ path, value }) => {
    // A profile is a config of its own.
    const table = path[0] === 'profiles' ? value : path.reduceRight((inner, key) => ({ [key]: inner }), value);
    return secretsOfConfig({ ...Object(table), file: configFile }, {});
  });
  const inHooks = hooks.flatMap(({ command }) =>
    [...command.matchAll(NAMED_VALUE)].flatMap(([, name = '', value = '']) => secretsIn(name, value)),
  );
  const masks = new Masks().add([...secrets, ...inHooks, ...secretsAmong(process.env)]);
  const added = (file: string, rows: string[]) =>
    rows.length > 0 &&
    lines(
      bold(file),
      rows.map((row) => green(`+ ${masks.mask(row)}`)),
    );
  return lines(
    added(
      configFile,
      keys.map(({ path, value }) => `${path.join('.')} = ${JSON.stringify(value)}`),
    ),
    added(
      hooksFile,
      hooks.map(({ event, matcher, command }) => `${event}${matcher ? ` ${matcher}` : ''}: ${command}`),
    ),
    formatUnsupported(leftOut, 'Left out of'),
  );
}

/** Shows what an agent's settings would add to ours, and adds it if the user agrees. */
export async function importSettings(
  agent: 'codex' | 'claude',
  from: string,
  configFile: string,
  { yes, dryRun }: { yes?: boolean; dryRun?: boolean },
): Promise<ImportedSettings> {
  const plan = planSettingsImport(agent, from, configFile);
  const hooksFile = join(dirname(configFile), 'hooks.json');
  const editsNow = () => [
    ...planFile(configFile, (document) => {
      for (const { path, value } of plan.keys) put(document, path, value);
    }),
    ...planFile(hooksFile, (document) => addHooks(document, plan.hooks)),
  ];
  const edits = editsNow();
  for (const { path } of edits) {
    const theirs = [from, codexHome(), claudeHome()].find((home) => relativeInside(realPath(home), realPath(path)));
    if (theirs)
      throw new EpiphanyError(
        'invalidConfig',
        `${path} leads into ${theirs}, which is only read. Make it a file of its own.`,
      );
  }
  printNote(preview(plan, configFile, hooksFile));
  const written = edits.length > 0 && !dryRun && (yes === true || (canAsk() && (await confirm('Add these?'))));
  // Anew, since the files may have been edited while the question stood.
  for (const { path, before, after } of written ? editsNow() : [])
    writeWhole(path, after ?? '', { shared: before !== null, durable: true });
  if (edits.length > 0) printNote(written ? 'They are added.' : 'No setting was written. --yes adds them.');
  return {
    keys: plan.keys.map(({ path }) => path.join('.')),
    hooks: plan.hooks.map(({ event }) => event),
    leftOut: plan.leftOut,
    written,
  };
}
