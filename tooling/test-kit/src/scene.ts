import { vi } from 'vitest';
import { type Files, makeFolder, makeRepository, writeFiles } from './folders.js';
import { configFor } from './model/config.js';
import { startScriptedModel } from './model/server.js';

type Scene = { files?: Files; git?: boolean } & Parameters<typeof configFor>[1];

/** A scripted model, a workspace, and a home whose config names the model. `config` is TOML for the top of the file. */
export async function setScene({ files = {}, config = '', git = true, ...provider }: Scene) {
  const model = await startScriptedModel([], { fallback: 'ok' });
  const cwd = git ? makeRepository(files) : makeFolder(files);
  const home = makeFolder();
  // The user's own skills must not reach the prompt.
  vi.stubEnv('HOME', makeFolder());
  const configure = (toml: string) =>
    writeFiles(home, { 'config.toml': configFor(model, { ...provider, config: toml }) });
  configure(config);
  return { model, cwd, home, configure };
}
