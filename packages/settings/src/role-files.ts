import { join } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { type FrontMatter, readFrontMatter } from './files/front-matter.js';
import { checkQuotable, claudeHome, filesUnder, type Project, readWhole } from './files/read.js';
import { sharedFolders } from './project-folders.js';

const MAX_KB = 64;

/** What `parse` makes of each of the user's and the project's files that define a specialist, the nearest last. */
export async function readRoleFiles<Role>(
  home: string,
  cwd: string,
  project: Project,
  parse: (file: FrontMatter & { path: string }) => Role,
): Promise<{ roles: Role[]; problems: string[] }> {
  const own = [join(claudeHome(), 'agents'), join(home, 'agents')];
  const shared = sharedFolders(cwd, 'agents');
  const [roles, problems] = [[] as Role[], [] as string[]];
  for (const root of new Set([...own, ...shared])) {
    for (const path of filesUnder(root, /(?<!\/readme)\.md$/i)) {
      try {
        if (!own.includes(root)) checkQuotable(project, path);
        const text = readWhole(path, MAX_KB);
        roles.push(parse({ path, ...(await readFrontMatter(project.masks.mask(text))) }));
      } catch (error) {
        problems.push(`The role ${path} is left out: ${messageOf(error)}`);
      }
    }
  }
  return { roles, problems };
}
