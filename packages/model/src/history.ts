import { createHash } from 'node:crypto';
import { parseObject, wellFormedJson } from './json.js';
import type { MessageItem, ModelItem, Part, ReasoningItem, ToolCallItem, ToolOutputItem } from './port.js';

/** What the history must be made fit for. */
export interface Target {
  /** Whose sealed reasoning the model can read. */
  source: string;
  takesFreeform: boolean;
  /** The chat template wants no late developer message, and no two user messages in a row. */
  strictRoles: boolean;
  /** Whether the server has refused this item's reasoning or images. */
  refuses(item: ModelItem): boolean;
}

export type Reasoning = Required<ReasoningItem>;
export type Said = MessageItem | Reasoning | ToolCallItem;
export type Output = ToolOutputItem & { freeform?: boolean };

/** A history in which each of the model's turns is followed at once by exactly one output for each of its calls. */
export type Entry =
  | { role: 'developer' | 'user'; items: MessageItem[] }
  | { role: 'assistant'; items: Said[] }
  | { role: 'tool'; items: Output[] };

const NO_OUTPUT = 'The outcome of this call is unknown: no output was recorded.';
const NO_IMAGE = '[An image is left out here, because the model server refused it.]';
/** What all three APIs accept. */
const PORTABLE_CALL_ID = /^[\w-]{1,40}$/;

/**
 * Makes any history acceptable, whoever wrote it and however it was cut short. An item that needs no repair stays
 * the same object, and no repair depends on later turns, so a longer history gives a longer result with the same start.
 */
export function repairHistory(items: readonly ModelItem[], target: Target): Entry[] {
  const outputOf = pairCalls(items);
  const uniqueId = callIds();
  const entries: Entry[] = [];
  let said: Said[] = [];
  let outputs: Output[] = [];

  function endTurn() {
    if (said.length === 0) return;
    // Reasoning that led to nothing is refused.
    while (said.at(-1)?.type === 'reasoning') said.pop();
    if (said.length > 0) entries.push({ role: 'assistant', items: said });
    if (outputs.length > 0) entries.push({ role: 'tool', items: outputs });
    said = [];
    outputs = [];
  }

  function addInput(role: 'developer' | 'user', message: MessageItem) {
    const last = entries.at(-1);
    const shown = target.strictRoles && last && last.role !== 'developer' ? 'user' : role;
    if (target.strictRoles && last?.role === shown) last.items.push(message);
    else entries.push({ role: shown, items: [message] });
  }

  items.forEach((item, index) => {
    if (item.type === 'reasoning') {
      if (isReadable(item, target)) said.push(item);
    } else if (item.type === 'tool_call') {
      const call = repairCall(item, uniqueId(item.callId), target);
      said.push(call);
      outputs.push(repairOutput(outputOf.get(index), call, target));
    } else if (item.type === 'tool_output') {
      endTurn();
    } else {
      if (item.role !== 'assistant') endTurn();
      const message = repairMessage(item, target);
      if (message.content.length === 0) return;
      if (item.role === 'assistant') said.push(message);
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

function callIds(): (id: string) => string {
  const used = new Set<string>();
  return (id) => {
    const usable = PORTABLE_CALL_ID.test(id) && !used.has(id);
    const unique = usable ? id : `call_${createHash('sha256').update(`${used.size} ${id}`).digest('hex').slice(0, 24)}`;
    used.add(unique);
    return unique;
  };
}

/** Remembers a pure function of an item, since each request repairs the whole history again. */
function remembered<Item extends object, Value>(compute: (item: Item) => Value): (item: Item) => Value {
  const values = new WeakMap<Item, Value>();
  return (item) => {
    const value = values.get(item) ?? compute(item);
    values.set(item, value);
    return value;
  };
}

const isIntact = remembered((sealed: Reasoning['sealed']) => parseObject(sealed.data) !== undefined);

const isReadable = (item: ReasoningItem, target: Target): item is Reasoning =>
  item.sealed?.source === target.source && !target.refuses(item) && isIntact(item.sealed);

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

function repairOutput(item: ToolOutputItem | undefined, { callId, freeform }: ToolCallItem, target: Target): Output {
  if (!item) return { type: 'tool_output', callId, freeform, output: NO_OUTPUT };
  if (item.images?.length && target.refuses(item)) {
    return { type: 'tool_output', callId, freeform, output: `${item.output}\n${NO_IMAGE}` };
  }
  return item.callId === callId && !freeform ? item : { ...item, callId, freeform };
}

const isBlank = (part: Part) => part.type === 'text' && !/\S/.test(part.text);

function repairMessage(item: MessageItem, target: Target): MessageItem {
  const refused = target.refuses(item);
  if (!refused && !item.content.some(isBlank)) return item;
  const parts = item.content.filter((part) => !isBlank(part));
  const content = parts.map(
    (part): Part => (refused && part.type === 'image' ? { type: 'text', text: NO_IMAGE } : part),
  );
  return { ...item, content };
}
