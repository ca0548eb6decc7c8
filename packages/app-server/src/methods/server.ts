import { EpiphanyError, messageOf } from '@epiphany/protocol';
import {
  defaultModel,
  defaultProviderId,
  findSkills,
  probe,
  resolveModel,
  resolveProvider,
  settingsOf,
  usersHooks,
  VERSION,
} from '@epiphany/settings';
import { folderOf, type Handlers, PROFILES } from './handler.js';

/** Codex's clients compare this with their own version, so it names the release whose protocol we speak. */
const PROTOCOL_VERSION = '0.177.3';
const EFFORTS = ['low', 'medium', 'high'];

export const serverHandlers: Handlers<
  | 'initialize'
  | 'account/read'
  | 'model/list'
  | 'model/epiphany/resolve'
  | 'config/read'
  | 'config/epiphany/status'
  | 'configRequirements/read'
  | 'skills/list'
  | 'permissionProfile/list'
> = {
  initialize({ clientInfo, capabilities }, { connection, harness }) {
    connection.capabilities = {
      experimentalApi: capabilities?.experimentalApi === true,
      isCodex: /^codex/i.test(clientInfo.name),
      optedOut: new Set(capabilities?.optOutNotificationMethods),
    };
    return {
      userAgent: `epiphany/${PROTOCOL_VERSION} (Epiphany ${VERSION})`,
      codexHome: harness.home.root,
      platformFamily: 'unix',
      platformOs: process.platform === 'darwin' ? 'macos' : process.platform,
    };
  },

  'account/read': () => ({ requiresOpenaiAuth: false }),

  /** The configured model. The provider's server is asked only if it is named, or if no model is set. */
  async 'model/list'({ modelProvider }, { harness, cwd }) {
    const config = harness.config.loadIn(cwd);
    const providerId = modelProvider ?? defaultProviderId(config);
    const configured = defaultModel(config, providerId);
    const served = modelProvider || !configured ? await probe(resolveProvider(config, providerId)) : undefined;
    const names = new Set([
      ...(configured ? [configured] : []),
      ...(served && 'models' in served ? served.models : []),
    ]);
    const data = [...names].map((model, index) => ({
      id: model,
      model,
      displayName: model,
      description: `From ${providerId}`,
      hidden: false,
      isDefault: index === 0,
      defaultReasoningEffort: config.model_reasoning_effort ?? 'medium',
      supportedReasoningEfforts: EFFORTS.map((reasoningEffort) => ({
        reasoningEffort,
        description: `${reasoningEffort} effort`,
      })),
    }));
    return { data, nextCursor: null };
  },

  async 'model/epiphany/resolve'(asked, call) {
    const cwd = folderOf(call, asked.cwd);
    const config = call.harness.config.loadIn(cwd);
    const chosen = settingsOf(
      config,
      { model_provider: asked.modelProvider ?? undefined, model: asked.model || undefined },
      cwd,
    );
    const { provider, model, contextWindow } = await resolveModel(config, chosen.modelProvider, chosen.model);
    const resolved = { modelProvider: provider.id, model, contextWindow: contextWindow ?? null };
    if (!asked.probe) return resolved;
    const served = await probe(provider, model);
    if ('error' in served) throw new EpiphanyError('invalidConfig', served.error);
    return { ...resolved, served: served.models };
  },

  'config/epiphany/status'(_, { harness: { config, home }, cwd }) {
    const places = { home: home.root, path: config.path };
    try {
      usersHooks(home.root, cwd);
      const mcpServers = Object.keys(config.loadIn(cwd).mcp_servers ?? {});
      return { ...places, error: null, idleKeys: config.idleKeys(), mcpServers };
    } catch (error) {
      return { ...places, error: messageOf(error), idleKeys: [], mcpServers: [] };
    }
  },

  /** Without the providers and MCP servers, whose tables may hold secrets. */
  'config/read'(_, { harness }) {
    const {
      model_providers: _providers,
      mcp_servers: _servers,
      file: _file,
      chosenProfile: _profile,
      ...config
    } = harness.config.load();
    return { config, origins: {} };
  },

  'configRequirements/read': () => ({}),

  'permissionProfile/list': () => ({
    data: [...PROFILES.keys()].map((id) => ({ id, description: null, allowed: true })),
    nextCursor: null,
  }),

  async 'skills/list'({ cwds }, call) {
    const lists = (cwds?.length ? cwds : [call.cwd]).map(async (named) => {
      const cwd = folderOf(call, named);
      const { skills, errors } = await findSkills(call.harness.home.root, cwd, call.harness.workspace(cwd));
      return {
        cwd,
        skills: skills.map(({ name, description, path, scope }) => ({ name, description, path, scope, enabled: true })),
        errors,
      };
    });
    return { data: await Promise.all(lists) };
  },
};
