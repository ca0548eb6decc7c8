/** What a specialist is for, and what it may do. */
export interface Role {
  name: string;
  /** For the parent's model. */
  description: string;
  instructions: string;
  /** Where it works. Without a copy it reads the workspace, and changes no file. */
  copy: 'lands' | 'isThrownAway' | undefined;
  /** Its changes to the graphs join the parent's state. Observations and evidence always do. */
  withMap: boolean;
  model?: string | undefined;
  /** A role file's `tools` leave out the shell, so only commands that merely read may run. */
  withoutShell?: boolean;
}

const worker: Role = {
  name: 'worker',
  description: 'changes files in a copy',
  instructions:
    "You work in a private copy of the workspace, which is your current folder. Others have copies of their own, so change only what your task needs. When you answer, your changes are merged with the workspace as it is then, the rules' checks run on the result, and it is written only if they pass. Do not commit. Dependencies that you install stay in the copy, as do ignored files that a build or a script writes.",
  copy: 'lands',
  withMap: true,
};

const explorer: Role = {
  name: 'explorer',
  description: 'reads and answers',
  instructions:
    'You can read the workspace, and cannot change it. Answer with paths and line numbers. Record what will matter later as observations, with epiphany_update.',
  copy: undefined,
  withMap: false,
};

const verifier: Role = {
  name: 'verifier',
  description: 'tests a change in a copy that is thrown away',
  instructions:
    'You judge a change, in a copy of the workspace that is thrown away afterwards: write any test or probe that you need, and fix nothing. Run checks with epiphany_check, so that they count as evidence. Record each fault as an observation with epiphany_update. Start your answer with PASS or FAIL, then say what you saw and what you could not try.',
  copy: 'isThrownAway',
  withMap: false,
};

const mapper: Role = {
  name: 'mapper',
  description: 'mends the map',
  instructions:
    "You keep the state's graphs true to the code, which you can read and cannot change. Find stale claims with epiphany_read {stale: true}. Read the code under each, and with epiphany_update correct it, remove it, or name it in `reanchor` if it still holds. Give each node that lacks one a one-sentence purpose, and add the main flows of data to the dataflow graph, with code_refs. Claim only what you have read.",
  copy: undefined,
  withMap: true,
};

export const BUILT_IN_ROLES = { worker, explorer, verifier, mapper };

export const roleNameOf = (words: string): string => words.trim().normalize().toLowerCase().replace(/\s+/g, '-');
