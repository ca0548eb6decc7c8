import type { Provider } from './port.js';

const HOSTS = {
  openai: /^(?:\w+\.)?api\.openai\.com$/,
  anthropic: /^api\.anthropic\.com$/,
  azure: /\.(?:openai|cognitiveservices|services\.ai)\.azure\.(?:com|us|cn)$/,
  gemini: /^generativelanguage\.googleapis\.com$/,
  openrouter: /(?:^|\.)openrouter\.ai$/,
  deepseek: /^api\.deepseek\.com$/,
};

type Vendor = keyof typeof HOSTS;

/** Whether a provider is this hosted service: by its id, which also serves behind a gateway, or by its address. */
export const isVendor = ({ id, baseUrl }: Provider, vendor: Vendor): boolean =>
  id === vendor || HOSTS[vendor].test(URL.parse(baseUrl)?.hostname ?? '');

export const isClaude = (model: string): boolean => /\bclaude-/.test(model);

/** Whether a model was trained on `apply_patch`. On Azure a name is only a deployment's, and the models are OpenAI's. */
export const knowsPatches = (provider: Provider, model: string): boolean =>
  /(?:^|[/.:])(?:gpt-|o\d\b|codex)/i.test(model) || (isVendor(provider, 'azure') && provider.wireApi === 'responses');

/** Whether an output schema binds every token that the model writes, so that it can call no tool meanwhile. */
export function schemaStopsCalls(target: { provider: Provider; model: string; selfHosted?: boolean }): boolean {
  const { provider, model, selfHosted } = target;
  const { id, wireApi } = provider;
  if (selfHosted || wireApi === 'ollama' || ['ollama', 'lmstudio', 'llamacpp'].includes(id)) return true;
  if (/gpt-oss/i.test(model)) return true;
  // Behind a gateway on this wire may be any server. To hold the schema back costs a request, and no wrong answer.
  return wireApi === 'chat' && !knowsPatches(provider, model) && !isClaude(model);
}
