import type { WireApi } from '../port.js';
import { chatReader } from './chat-reader.js';
import { chatBody } from './chat-request.js';
import { messagesReader } from './messages-reader.js';
import { messagesBetas, messagesBody, messagesHeaders } from './messages-request.js';
import { ollamaReader } from './ollama-reader.js';
import { ollamaBody } from './ollama-request.js';
import { responsesReader } from './responses-reader.js';
import { responsesBody } from './responses-request.js';
import { keyHeader, type Wire } from './wire.js';

export const wires: Record<WireApi, Wire> = {
  responses: {
    path: '/responses',
    headers: keyHeader,
    takesToolImages: true,
    body: responsesBody,
    reader: responsesReader,
  },
  chat: { path: '/chat/completions', headers: keyHeader, takesToolImages: false, body: chatBody, reader: chatReader },
  messages: {
    path: '/messages',
    headers: messagesHeaders,
    bodyHeaders: messagesBetas,
    takesToolImages: true,
    body: messagesBody,
    reader: messagesReader,
  },
  ollama: {
    // Its address ends in `/v1`, like any other.
    path: '/../api/chat',
    jsonLines: true,
    headers: keyHeader,
    takesToolImages: false,
    body: ollamaBody,
    reader: ollamaReader,
  },
};
