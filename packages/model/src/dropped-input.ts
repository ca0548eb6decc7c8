import type { ModelItem, ModelRequest } from './port.js';
import { remembered } from './remembered.js';

/** Prose and code come to between 3 and 5 characters a token. */
const MAX_CHARACTERS_PER_TOKEN = 6;
/** No window is smaller; a lower count comes from a server that does not really count. */
const MIN_COUNTED_TOKENS = 1000;

/** Whether a request holds more text than the tokens that the server counted can account for. */
export function inputWasDropped(request: ModelRequest, bodyBytes: number, inputTokens: number): boolean {
  const room = inputTokens * MAX_CHARACTERS_PER_TOKEN;
  if (inputTokens < MIN_COUNTED_TOKENS || bodyBytes <= room) return false;
  const tools = JSON.stringify(
    request.tools.map(({ name, description, parameters }) => [name, description, parameters]),
  );
  return request.items.reduce((sum, item) => sum + weightOf(item), weigh(request.instructions + tools)) > room;
}

/** Indentation and ruled lines cost few tokens however long they are. */
const weigh = (text: string) => text.replace(/([^\p{L}\p{N}])\1+/gu, '$1').length;

const weightOf = remembered((item: ModelItem) => weigh(textOf(item)));

function textOf(item: ModelItem): string {
  switch (item.type) {
    case 'message':
      return item.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    case 'tool_call':
      return item.input;
    case 'tool_output':
      return item.output;
    case 'reasoning':
      return '';
  }
}
