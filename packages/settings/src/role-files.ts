import { join } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { type FrontMatter, readFrontMatter } from './files/front-matter.js';
import { checkQuotable, claudeHome, filesUnder, type Project, readStart } from './files/read.js';
import { projectFolders } from './project-folders.js';

const MAX_BYTES = 64 * 1024;

/** What `parse` makes of each of the user's and the project's files that define a specialist, the nearest last. */
export async function readRoleFiles<Role>(
  home: string,
  cwd: string,
  project: Project,
  parse: (file: FrontMatter & { path: string }) => Role,
): Promise<{ roles: Role[]; problems: string[] }> {
  const own = [join(claudeHome(), 'agents'), join(home, 'agents')];
  const shared = projectFolders(cwd).flatMap((folder) =>
    ['.claude', '.epiphany'].map((owner) => join(folder, owner, 'agents')),
  );
  const [roles, problems] = [[] as Role[], [] as string[]];
  for (const root of new Set([...own, ...shared])) {
    for (const path of filesUnder(root, /(?<!\/readme)\.md$/i)) {
      try {
        if (!own.includes(root)) checkQuotable(project, path);
        const { text, isCut } = readStart(path, MAX_BYTES);
        if (isCut) throw new Error('it is over 64 KB');
        roles.push(parse({ path, ...(await readFrontMatter(project.masks.mask(text))) }));
      } catch (error) {
        problems.push(`The role ${path} is left out: ${messageOf(error)}`);
      }
    }
  }
  return { roles, problems };
}
