import type { WireApi } from '../port.js';
import { chatReader } from './chat-reader.js';
import { chatBody } from './chat-request.js';
import { messagesReader } from './messages-reader.js';
import { messagesBody, messagesHeaders } from './messages-request.js';
import { responsesReader } from './responses-reader.js';
import { responsesBody, takesFreeform } from './responses-request.js';
import { bearer, type Wire } from './wire.js';

export const wires: Record<WireApi, Wire> = {
  responses: {
    path: '/responses',
    headers: bearer,
    takesFreeform,
    takesToolImages: true,
    body: responsesBody,
    reader: responsesReader,
  },
  chat: { path: '/chat/completions', headers: bearer, takesToolImages: false, body: chatBody, reader: chatReader },
  messages: {
    path: '/messages',
    headers: messagesHeaders,
    takesToolImages: true,
    body: messagesBody,
    reader: messagesReader,
  },
};
