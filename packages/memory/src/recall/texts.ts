import { type RecallHit, type RolloutRecord, textOf } from '@epiphany/protocol';

/** What recall found is no news, and would else be found again in place of its source. */
const RECALL_TOOL = 'epiphany_recall';
const REMEMBER_TOOL = 'epiphany_remember';
/** What programs printed that the model did not call. The other fragments say the same in every thread. */
const OUTPUT_FRAGMENTS = new Set(['user_command', 'failed_checks', 'hook_output']);
const PASSAGE_LENGTH = 500;
const CONTEXT_LENGTH = 160;

export interface Text {
  kind: RecallHit['kind'];
  text: string;
}

/** What a record says that can be recalled. */
export function textIn(record: RolloutRecord): Text | undefined {
  if (record.type === 'turn_started' || record.type === 'steer')
    return record.payload.input && { kind: 'request', text: textOf(record.payload.input) };
  if (record.type === 'host_message') return { kind: record.payload.kind, text: record.payload.text };
  if (record.type !== 'history') return undefined;
  const item = record.payload;
  if (item.type === 'user') return { kind: 'request', text: textOf(item) };
  if (item.type === 'assistant') return { kind: 'answer', text: item.text };
  if (item.type === 'tool_call') return { kind: 'call', text: item.input };
  if (item.type === 'tool_output') return { kind: 'output', text: item.output };
  const outputs = item.type === 'context' ? item.sections.filter(({ kind }) => OUTPUT_FRAGMENTS.has(kind)) : [];
  return outputs.length > 0 ? { kind: 'output', text: outputs.map(({ text }) => text).join('\n') } : undefined;
}

export interface Said extends Text {
  record: RolloutRecord;
  turnId: string;
  /** What it answers: the start of the request or of the call. A text is also found by those words. */
  context: string;
}

/** All that a history with no branches said and saw. */
export function saidIn(records: readonly RolloutRecord[], { withRecalled = false } = {}): Said[] {
  const calls = new Map<string, { name: string; input: string }>();
  let [turnId, request] = ['', ''];
  return records.flatMap((record) => {
    if (record.type === 'turn_started' || record.type === 'host_message') turnId = record.payload.turn_id;
    const item = record.type === 'history' ? record.payload : undefined;
    if (item?.type === 'tool_call') calls.set(item.call_id, item);
    const call = item && 'call_id' in item ? calls.get(item.call_id) : undefined;
    const found = textIn(record);
    const isEcho = found?.kind === 'output' && call?.name === REMEMBER_TOOL;
    if (!found?.text.trim() || (!withRecalled && (call?.name.endsWith(RECALL_TOOL) || isEcho))) return [];
    if (found.kind === 'request') request = found.text;
    const context = found.kind === 'answer' ? request : found.kind === 'output' ? (call?.input ?? '') : '';
    return [{ ...found, record, turnId, context: context.slice(0, CONTEXT_LENGTH) }];
  });
}

/** Where the passages of a text start and end: at a line's end if one is near, else at a space. */
export function passagesOf(text: string): [start: number, end: number][] {
  const passages: [number, number][] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + PASSAGE_LENGTH);
    const isLast = start + PASSAGE_LENGTH >= text.length;
    const cut = ['\n', '. ', ' '].map((mark) => window.lastIndexOf(mark) + 1).find((at) => at > PASSAGE_LENGTH / 4);
    const end = start + (isLast ? window.length : (cut ?? window.length));
    passages.push([start, end]);
    start = end;
  }
  return passages;
}
