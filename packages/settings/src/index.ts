export { ConfigFile } from './config/load.js';
export { expandDottedKeys, type Table } from './config/overrides.js';
export { environmentRules, hidingOf, secretsOfConfig } from './config/protection.js';
export {
  configuredWindow,
  defaultModel,
  defaultProviderId,
  fromEnvironment,
  type ModelTarget,
  probe,
  resolveModel,
  resolveProvider,
} from './config/providers.js';
export type { Config, McpServerConfig } from './config/schema.js';
export {
  checkFolder,
  type Choices,
  choose,
  sandboxPolicyOf,
  type Settings,
  settingsEntries,
  settingsOf,
} from './config/settings.js';
export { expandCommand, type FileCommand, findCommands } from './commands.js';
export { type FrontMatter, readFrontMatter } from './files/front-matter.js';
export { parseJsonTree } from './files/json.js';
export { claudeHome, codexHome } from './files/read.js';
export { type InstructionFile, Instructions } from './instructions.js';
export { findSkills, type Skill, skillProblem } from './skills.js';
export { VERSION } from './version.js';
export { projectFolders } from './project-folders.js';
export { offeredProviders } from './config/offered-providers.js';
export { type HookDefinition, type HookEvent, SIDECAR_HOOK } from './formats/hooks.js';
export { type Hook, type ProjectSetup, usersHooks } from './project/read-project.js';
export { digestOf, storeAnswers, type Wish } from './project/trust.js';
export { planSettingsImport, type SettingsImport } from './other-agents.js';
export { readRoleFiles } from './role-files.js';
export { guardFiles } from './project/declared.js';
