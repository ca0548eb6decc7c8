import type { ModelAnswer, ModelItem, ModelRequest } from './port.js';
import { remembered } from './remembered.js';

/** Prose and code come to between 3 and 5 characters a token. */
const MAX_CHARACTERS_PER_TOKEN = 6;
const USUAL_CHARACTERS_PER_TOKEN = 4;
const MIN_CHARACTERS_PER_TOKEN = 2.5;
/** The least that servers give by default. */
const MIN_WINDOW = 2048;
/** A lower count comes from a server that does not really count. */
const MIN_COUNTED_TOKENS = 1000;

/** What the server left out, if a request holds more text than the tokens that it counted can account for. */
export function lossesOf(
  request: ModelRequest,
  bodyBytes: number,
  inputTokens: number,
): Pick<ModelAnswer, 'droppedInput' | 'droppedTools'> {
  const room = inputTokens * MAX_CHARACTERS_PER_TOKEN;
  if (inputTokens < MIN_COUNTED_TOKENS || bodyBytes <= room || weightOfRequest(request) <= room) return {};
  // A chat template with no place for tools leaves them out, however much room there is.
  const hadRoom = estimatedTokens(request) <= (request.contextWindow ?? 0) || inputTokens < MIN_WINDOW;
  return hadRoom && weightOfRequest({ ...request, tools: [] }) <= room
    ? { droppedTools: true }
    : { droppedInput: true };
}

/** A rough count of a request's tokens. */
export const estimatedTokens = (request: ModelRequest): number =>
  Math.ceil(weightOfRequest(request) / USUAL_CHARACTERS_PER_TOKEN);

/** All the output that the model can write, less what would not fit: some servers refuse a sum over the window. */
export function outputRoom(request: ModelRequest): number | undefined {
  const { outputLimit, contextWindow = Number.POSITIVE_INFINITY } = request;
  const room = contextWindow - Math.ceil(weightOfRequest(request) / MIN_CHARACTERS_PER_TOKEN);
  return outputLimit && Math.min(outputLimit, Math.max(room, Math.floor(contextWindow / 16)));
}

function weightOfRequest({ tools, items, instructions }: ModelRequest): number {
  const specs = JSON.stringify(tools.map(({ name, description, parameters }) => [name, description, parameters]));
  return items.reduce((sum, item) => sum + weightOf(item), weigh(instructions + specs));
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
