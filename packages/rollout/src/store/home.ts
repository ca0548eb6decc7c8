import { hash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };
export const PRIVATE_FILE = 0o600;

/** Names a folder's files under the home. */
export const workspaceKey = (root: string): string => hash('sha256', root).slice(0, 16);

/** Where everything lives under `$EPIPHANY_HOME`. */
export class Home {
  readonly root: string;

  constructor(root?: string) {
    this.root = resolve(root ?? (process.env.EPIPHANY_HOME || join(homedir(), '.epiphany')));
  }

  path(
    folder:
      | 'config.toml'
      | 'sessions'
      | 'archived_sessions'
      | 'blobs'
      | 'drafts'
      | 'snapshots'
      | 'epochs'
      | 'locks'
      | 'cache'
      | 'copies'
      | 'skills'
      | 'sign-ins'
      | 'places'
      | 'projects',
    ...rest: string[]
  ): string {
    return join(this.root, folder, ...rest);
  }
}
