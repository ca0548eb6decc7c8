import type { WireApi } from './port.js';

export interface BuiltInProvider {
  name: string;
  wireApi: WireApi;
  /** Empty where each account has its own. */
  baseUrl: string;
  envKey?: string;
  defaultModel?: string;
  /** A window that the provider's current models all have, for when its server does not say. */
  contextWindow?: number;
  /** How to start a local server, as the end of a sentence. */
  start?: string;
}

export const builtInProviders: Record<string, BuiltInProvider> = {
  openai: {
    name: 'OpenAI',
    wireApi: 'responses',
    baseUrl: 'https://api.openai.com/v1',
    envKey: 'OPENAI_API_KEY',
    defaultModel: 'gpt-6.2-sol',
    contextWindow: 272_000,
  },
  anthropic: {
    name: 'Anthropic',
    wireApi: 'messages',
    baseUrl: 'https://api.anthropic.com/v1',
    envKey: 'ANTHROPIC_API_KEY',
    defaultModel: 'claude-sonnet-5-6',
    contextWindow: 200_000,
  },
  gemini: {
    name: 'Gemini',
    wireApi: 'chat',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    envKey: 'GEMINI_API_KEY',
    defaultModel: 'gemini-3.8-flash',
    contextWindow: 1_048_576,
  },
  openrouter: {
    name: 'OpenRouter',
    wireApi: 'chat',
    baseUrl: 'https://openrouter.ai/api/v1',
    envKey: 'OPENROUTER_API_KEY',
    defaultModel: '~anthropic/claude-sonnet-latest',
  },
  deepseek: {
    name: 'DeepSeek',
    wireApi: 'chat',
    baseUrl: 'https://api.deepseek.com/v1',
    envKey: 'DEEPSEEK_API_KEY',
    defaultModel: 'deepseek-v4-pro',
    contextWindow: 1_000_000,
  },
  azure: { name: 'Azure OpenAI', wireApi: 'responses', baseUrl: '', envKey: 'AZURE_OPENAI_API_KEY' },
  ollama: {
    name: 'Ollama',
    wireApi: 'ollama',
    baseUrl: 'http://127.0.0.1:11434/v1',
    start: 'start Ollama with `ollama serve`',
  },
  lmstudio: {
    name: 'LM Studio',
    wireApi: 'chat',
    baseUrl: 'http://127.0.0.1:1234/v1',
    start: "start LM Studio's server with `lms server start`",
  },
  llamacpp: {
    name: 'llama.cpp',
    wireApi: 'chat',
    baseUrl: 'http://127.0.0.1:8080/v1',
    start: 'start llama.cpp with `llama-server --jinja -c 32768 -m MODEL.gguf`',
  },
};

export const builtInProvider = (id: string): BuiltInProvider | undefined =>
  Object.hasOwn(builtInProviders, id) ? builtInProviders[id] : undefined;
