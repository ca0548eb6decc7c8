import type { WireApi } from './port.js';

export interface BuiltInProvider {
  name: string;
  wireApi: WireApi;
  baseUrl: string;
  envKey?: string;
  defaultModel?: string;
  /** A window that the provider's current models all have. */
  contextWindow?: number;
  /** How to start a local server, as the end of a sentence. */
  start?: string;
}

// Local servers get Chat Completions: each of them serves it, and it suits every chat template.
export const builtInProviders: Record<string, BuiltInProvider> = {
  openai: {
    name: 'OpenAI',
    wireApi: 'responses',
    baseUrl: 'https://api.openai.com/v1',
    envKey: 'OPENAI_API_KEY',
    defaultModel: 'gpt-5.5',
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
  ollama: {
    name: 'Ollama',
    wireApi: 'chat',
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
