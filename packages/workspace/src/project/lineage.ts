import { basename } from 'node:path';
import { askGit, repositoryAt } from '../listing/git.js';
import { findProject } from './find-project.js';

/** What a project's clones have in common, on any machine. */
export interface Lineage {
  /** Unknown in a shallow clone, and where there are no commits. */
  firstCommit: string | undefined;
  /** The host and path of the remote `origin`, however it is reached; or else the name of the project's folder. */
  origin: string;
}

/** Finding the first commit walks the whole history, so an earlier answer is taken if the repository has that commit. */
export async function lineageOf(cwd: string, knownFirstCommit?: string): Promise<Lineage> {
  const { root, main } = findProject(cwd);
  const repository = repositoryAt(root);
  const ask = async (...args: string[]): Promise<string | undefined> =>
    repository && (await askGit(repository, root, args, { maxFiles: 0 }).catch(() => undefined))?.trim();
  const [url, shallow, known] = await Promise.all([
    ask('config', 'remote.origin.url'),
    ask('rev-parse', '--is-shallow-repository'),
    knownFirstCommit && ask('rev-parse', '--verify', '--end-of-options', `${knownFirstCommit}^{commit}`),
  ]);
  const firstCommit =
    shallow === 'false'
      ? known || (await ask('rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'))
      : undefined;
  return { firstCommit, origin: originOf(url || main) };
}

function originOf(url: string): string {
  const bare = url.replace(/(\/?\.git)?\/*$/, '');
  const remote = /^(?!file:)(?:[\w+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?|(?:[^/]*@)?([^/:]+):)\/?(.*)/.exec(bare);
  return remote ? `${remote[1] ?? remote[2]}/${remote[3]}`.toLowerCase() : basename(bare);
}
