import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Result } from '@epiphany/app-server-protocol';
import { EpiphanyError } from '@epiphany/protocol';
import type { Command } from 'commander';
import { exitCodes } from '../exit.js';
import { ago, count, dotted, lines } from '../format/layout.js';
import { formatRewindReport } from '../format/timeline.js';
import { canAsk, confirm } from '../terminal/input.js';
import { print, printJson, printNote } from '../terminal/output.js';
import { dim } from '../terminal/style.js';
import { withClient } from '../threads/connect.js';

type Version = Result<'workspace/epiphany/setAside'>['data'][number];

interface Options {
  id?: string;
  yes?: boolean;
  json?: boolean;
}

const CAUSES = {
  undo: 'before an undo',
  redo: 'before a redo',
  restore: 'before a restore',
  earlier: 'before changes that an undo left',
};

const formatVersion = ({ id, path, bytes, cause, at, current }: Version): string =>
  `${relative('.', path)}  ${dim(dotted(id, count(bytes, 'byte'), `as it was ${CAUSES[cause]} ${ago(at)}`, current && 'as it is now'))}`;

/** With the links above it resolved. The path and its folders may be gone. */
const placeOf = (path: string): string =>
  join(existsSync(dirname(path)) ? realpathSync(dirname(path)) : placeOf(dirname(path)), basename(path));

/** The latest version that undo replaced, of a file or of each file in a folder. */
function choose(all: Version[], name: string, id: string | undefined): Version[] {
  const place = placeOf(resolve(name));
  const own = all.filter(({ path }) => path === place);
  const below = all.filter(({ path, cause }) => path.startsWith(`${place}/`) && cause !== 'earlier');
  // What a restore replaced is there for those who ask for it, so that the same command twice does the same thing.
  const rank = ({ cause }: Version): number => Number(cause === 'restore');
  const ranked = [...own, ...below].filter((version) => !id || version.id === id).sort((a, b) => rank(a) - rank(b));
  if (ranked.length > 0) return [...new Map(ranked.toReversed().map((version) => [version.path, version])).values()];
  throw new EpiphanyError(
    'notFound',
    `No ${id ? `version ${id}` : 'version'} of ${name} has been set aside. \`epiphany restore\` lists what has.`,
  );
}

export function define(command: Command): void {
  command
    .description('List the files that undo has replaced or removed in the last 30 days, or bring one back.')
    .argument('[path]', 'the file or folder to bring back')
    .option('--id <id>', 'this version from the list (default: the latest)')
    .option('-y, --yes', 'do not ask first')
    .option('--json', 'print the list as JSON')
    .action((path: string | undefined, { id, yes, json }: Options) =>
      withClient(command, async (client) => {
        const { data } = await client.request('workspace/epiphany/setAside', {});
        if (path === undefined && id === undefined) {
          if (json) return printJson(data);
          return data.length > 0
            ? print(lines(data.map(formatVersion)))
            : printNote('Undo has replaced or removed nothing here.');
        }
        const versions = choose(data, path ?? data.find((version) => version.id === id)?.path ?? '.', id);
        print(lines(versions.map(formatVersion)));
        if (versions.every(({ current }) => current)) return printNote('There is nothing to bring back.');
        if (!yes && !canAsk())
          throw new EpiphanyError('notApproved', 'Nothing was restored, as there is nobody to ask. Add --yes.');
        const agreed = yes === true || (await confirm('Bring back? What is there now is set aside in turn.'));
        const report = agreed
          ? await client.request('workspace/epiphany/restore', { ids: versions.map((version) => version.id) })
          : undefined;
        if (report) print(formatRewindReport(report, 'Restored'));
        else printNote('Nothing was restored.');
        if (!report?.complete) process.exitCode = exitCodes.negative;
      }),
    );
}
