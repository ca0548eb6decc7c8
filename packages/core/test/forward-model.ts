// What a thread should hold, worked out the naive way: it keeps a whole copy of itself from before each turn, and
// going back is taking that copy. It shares no code with the product.

/** The part of a state that the model predicts. */
export const essenceOf = (state) =>
  state && {
    revision: state.revision,
    objective: state.objective,
    rules: (state.invariants ?? []).map(({ id, description }) => `${id}: ${description}`).sort(),
    subgoals: (state.subgoals ?? []).map(({ id, title }) => `${id}: ${title}`).sort(),
    requests: (state.ledger?.requests ?? []).map(({ text, status }) => `${text}: ${status}`),
  };

const withRecord = (list: string[], id, words) =>
  [...list.filter((line) => !line.startsWith(`${id}:`)), `${id}: ${words}`].sort();

function changed(state, { field, id, words }) {
  const before = state ?? { objective: undefined, rules: [], subgoals: [], requests: [] };
  return { ...before, [field]: field === 'objective' ? words : withRecord(before[field], id, words) };
}

export class ForwardModel {
  /** `lastInput` is that of the latest model request, which the next one must extend. `edits` are the user's. */
  now = { state: undefined, lastInput: [], edits: [] };
  turns = [];
  /** The rewinds since the last turn, each with the changes that were made after it. */
  rewinds = [];
  lastRevision = 0;
  /** The requests of the running turn. */
  open = [];

  #revise(state) {
    if (state || this.lastRevision > 0) this.lastRevision++;
    this.now = { ...this.now, state: state && { ...state, revision: this.lastRevision } };
  }

  update(change) {
    const state = changed(this.now.state, change);
    this.#revise(this.now.state ? state : { ...state, requests: this.open });
  }

  updateAsUser(change) {
    this.update(change);
    this.#noteEdits([change]);
    this.rewinds.at(-1)?.since.push(change);
  }

  #noteEdits(edits) {
    this.now = { ...this.now, edits: [...this.now.edits, ...edits] };
  }

  /** Makes again, as one revision, the edits that the user had made by a later moment. */
  #keepEditsOf(later) {
    const edits = later.edits.slice(this.now.edits.length);
    if (edits.length > 0) this.#revise(edits.reduce(changed, this.now.state));
    this.#noteEdits(edits);
  }

  begin(kind) {
    this.turns = [...this.turns, { kind, before: this.now }];
    this.rewinds = [];
  }

  #withRequests(change) {
    const { state } = this.now;
    if (state) this.now = { ...this.now, state: { ...state, requests: change(state.requests) } };
  }

  ask(words) {
    this.open = [...this.open, `${words}: open`];
    this.#withRequests((requests) => [...requests, `${words}: open`]);
  }

  end(id, status) {
    this.open = [];
    this.#withRequests((requests) => requests.map((request) => request.replace(/open$/, status)));
    this.turns = this.turns.with(-1, { ...this.turns.at(-1), id, after: this.now });
  }

  sent(lastInput) {
    this.now = { ...this.now, lastInput };
  }

  rewindTo(index, keepRules) {
    const later = this.now;
    this.rewinds.push({ now: this.now, turns: this.turns, since: [] });
    this.now = this.turns[index].before;
    this.turns = this.turns.slice(0, index);
    this.#revise(this.now.state);
    if (keepRules) this.#keepEditsOf(later);
  }

  redo() {
    const { now, turns, since } = this.rewinds.pop();
    Object.assign(this, { now, turns });
    this.#revise(since.reduce(changed, now.state));
    this.#noteEdits(since);
    this.rewinds.at(-1)?.since.push(...since);
  }

  /** With `index`, from just before or just after that turn. One that leaves no user's turn out keeps the user's edits. */
  fork(side, index) {
    const fork = Object.assign(new ForwardModel(), {
      now: this.now,
      turns: this.turns,
      lastRevision: this.lastRevision,
    });
    if (!side) return fork;
    const end = index + Number(side === 'after');
    Object.assign(fork, { now: this.turns[index][side], turns: this.turns.slice(0, end) });
    if (!this.turns.slice(end).some(({ kind }) => kind === 'user')) fork.#keepEditsOf(this.now);
    return fork;
  }
}
