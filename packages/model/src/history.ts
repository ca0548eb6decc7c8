import { hash } from 'node:crypto';
import { parseObject, wellFormedJson } from './json.js';
import type { Option } from './options.js';
import type { MessageItem, ModelItem, Part, ReasoningItem, ToolCallItem, ToolOutputItem } from './port.js';
import { remembered } from './remembered.js';

/** What the history must be made fit for. */
export interface Target {
  /** Whose sealed reasoning the model can read. */
  source: string;
  takesFreeform: boolean;
  /** Whether a tool's output can hold images. If not, they follow it as the user's. */
  takesToolImages: boolean;
  /**
   * The chat template is of the strict kind: developer messages only at the start, user and assistant by turns,
   * one call at a time, and call ids of nine letters and digits.
   */
  strictTemplate: boolean;
  /** What to send of the things that not every server takes. */
  options?: ReadonlySet<Option>;
}

type Reasoning = Required<ReasoningItem>;
export type Said = MessageItem | Reasoning | ToolCallItem;
export type Output = ToolOutputItem & { freeform?: boolean };

/** A history in which each of the model's turns is followed at once by exactly one output for each of its calls. */
export type Entry =
  | { role: 'developer' | 'user'; items: MessageItem[] }
  | { role: 'assistant'; items: Said[] }
  | { role: 'tool'; items: Output[] };

const NO_OUTPUT = 'The outcome of this call is unknown: no output was recorded.';
/** What all three APIs accept. */
const PORTABLE_CALL_ID = /^[\w-]{1,40}$/;
const STRICT_CALL_ID = /^[a-zA-Z0-9]{9}$/;
/** Takes the assistant's turn between a tool's output and the user's next words. */
const BRIDGE: MessageItem = { type: 'message', role: 'assistant', content: [{ type: 'text', text: '(Noted.)' }] };

/**
 * Makes any history acceptable, whoever wrote it and however it was cut short. An item that needs no repair stays
 * the same object, and no repair depends on later turns, so a longer history gives a longer result with the same start.
 */
export function repairHistory(items: readonly ModelItem[], target: Target): Entry[] {
  const outputOf = pairCalls(items);
  const uniqueId = callIds(target.strictTemplate ? STRICT_CALL_ID : PORTABLE_CALL_ID);
  const entries: Entry[] = [];
  let said: Said[] = [];
  let outputs: Output[] = [];

  function endTurn() {
    if (said.length === 0) return;
    // Reasoning that led to nothing is refused.
    while (said.at(-1)?.type === 'reasoning') said.pop();
    if (said.length > 0) entries.push({ role: 'assistant', items: said });
    if (outputs.length > 0) entries.push({ role: 'tool', items: outputs });
    for (const output of target.takesToolImages ? [] : outputs) {
      if (output.images?.length) addInput('user', imagesAsMessage(output.images));
    }
    said = [];
    outputs = [];
  }

  function addInput(role: 'developer' | 'user', message: MessageItem) {
    const last = entries.at(-1);
    if (!target.strictTemplate || !last) {
      entries.push({ role, items: [message] });
    } else if (last.role === 'user' || (last.role === 'developer' && role === 'developer')) {
      last.items.push(message);
    } else {
      if (last.role === 'tool') entries.push({ role: 'assistant', items: [BRIDGE] });
      entries.push({ role: 'user', items: [message] });
    }
  }

  function addSaid(item: Said) {
    if (target.strictTemplate && outputs.length > 0) endTurn();
    said.push(item);
  }

  items.forEach((item, index) => {
    if (item.type === 'reasoning') {
      if (isReadable(item, target)) addSaid(item);
    } else if (item.type === 'tool_call') {
      const call = repairCall(item, uniqueId(item.callId), target);
      addSaid(call);
      outputs.push(repairOutput(outputOf.get(index), call));
    } else if (item.type === 'tool_output') {
      endTurn();
    } else {
      if (item.role !== 'assistant') endTurn();
      const message = withoutBlanks(item);
      if (message.content.length === 0) return;
      if (item.role === 'assistant') addSaid(message);
      else addInput(item.role, message);
    }
  });
  endTurn();
  return entries;
}

/** Outputs by the index of their call. Some servers reuse ids, so an output answers the latest call with its id. */
function pairCalls(items: readonly ModelItem[]): Map<number, ToolOutputItem> {
  const open = new Map<string, number>();
  const outputs = new Map<number, ToolOutputItem>();
  items.forEach((item, index) => {
    if (item.type === 'tool_call') open.set(item.callId, index);
    if (item.type !== 'tool_output') return;
    const call = open.get(item.callId);
    if (call !== undefined && !outputs.has(call)) outputs.set(call, item);
  });
  return outputs;
}

/** Gives each call of a history an id that is `allowed` and unlike the others: its own, where that will do. */
function callIds(allowed: RegExp): (id: string) => string {
  const used = new Set<string>();
  return (id) => {
    let unique = id;
    while (!allowed.test(unique) || used.has(unique)) {
      unique = hash('sha256', `${used.size} ${unique}`).slice(0, 9);
    }
    used.add(unique);
    return unique;
  };
}

const imagesAsMessage = remembered((images: string[]): MessageItem => {
  const parts = images.map((url): Part => ({ type: 'image', url }));
  return {
    type: 'message',
    role: 'user',
    content: [{ type: 'text', text: 'A tool call above returned this:' }, ...parts],
  };
});

const isIntact = remembered((sealed: Reasoning['sealed']) => parseObject(sealed.data) !== undefined);

const isReadable = (item: ReasoningItem, target: Target): item is Reasoning =>
  item.sealed?.source === target.source && isIntact(item.sealed);

/** Servers parse the arguments of past calls, and fail on any that are not a well-formed JSON object. */
const asFunctionCall = remembered((call: ToolCallItem): ToolCallItem => {
  const parsed = call.freeform ? undefined : parseObject(call.input);
  if (parsed && !/\\ud[89a-f]/i.test(call.input)) return call;
  const input = wellFormedJson(parsed ?? (call.input.trim() ? { input: call.input } : {}));
  return { type: 'tool_call', callId: call.callId, name: call.name, input };
});

function repairCall(item: ToolCallItem, callId: string, target: Target): ToolCallItem {
  const call = item.freeform && target.takesFreeform ? item : asFunctionCall(item);
  // A model can make up any name, but providers check the names in a history.
  const name = call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
  return callId === call.callId && name === call.name ? call : { ...call, callId, name };
}

function repairOutput(item: ToolOutputItem | undefined, { callId, freeform }: ToolCallItem): Output {
  if (!item) return { type: 'tool_output', callId, freeform, output: NO_OUTPUT };
  return item.callId === callId && !freeform ? item : { ...item, callId, freeform };
}

const isBlank = (part: Part) => part.type === 'text' && !/\S/.test(part.text);

const withoutBlanks = (item: MessageItem): MessageItem =>
  item.content.some(isBlank) ? { ...item, content: item.content.filter((part) => !isBlank(part)) } : item;
