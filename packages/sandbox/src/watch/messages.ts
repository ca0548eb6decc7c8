import type { MessagePort } from 'node:worker_threads';

export type Role =
  { role: 'spawner'; isConfined: boolean } | { role: 'supervisor'; isConfined: boolean; port: MessagePort };

/** What a confined command may not write, although its mounts would let it. Real paths. */
export interface Guards {
  /** Cannot be created, replaced or removed. */
  reserved: string[];
  /** Any `.git` in these is the command's to write. */
  granted: string[];
}

export interface SpawnRequest {
  tag: number;
  /** The arguments of `sh -c`. */
  script: string;
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  terminal?: { cols: number; rows: number };
}

export interface Listening {
  /** Where the filter's notifications arrive. */
  listener: number;
  /** Writing to it wakes the supervisor. */
  alarm: number;
}

export type SpawnerEvent =
  /** The descriptors of its output and errors, or of its terminal, are now the receiver's. */
  | { type: 'started'; tag: number; pid: number; fds: number[]; isTagged: boolean }
  | { type: 'failed'; tag: number; message: string }
  | { type: 'ended'; tag: number; exitCode: number };

/** Without guards, the command has ended. */
export type GuardsUpdate = [tag: number, guards?: Guards];

/** Without a path, the command made a call that could not be read. */
export type Write = [tag: number, path?: string, detail?: WriteDetail];

export interface WriteDetail {
  /** The path is a folder, which gets this name. */
  renamedTo?: string | undefined;
  /** The file's inode, if it has other names, which change with it. */
  linked?: number | undefined;
  /** No new write, but the file's fingerprint now that the command is done with it. */
  seal?: string;
}
