import { type Fragment, tagged } from '../fragment.js';

const PLANNING = `Plan mode is on: the user wants a plan before anything changes. Read and search as much as you need. Edits, and commands or tools that write, are refused, whatever the user's message asks for.
If a choice is the user's to make, ask. Otherwise end with the plan as one numbered list: each step a short line that says what changes and where, with any detail indented below it. Once the user accepts it, you carry it out.`;

/** Stands in the place of the collaboration mode, with the client's own instructions after ours. */
export const planModeFragment = (instructions: string | undefined): Fragment =>
  tagged('collaboration_mode', 'developer', instructions ? `${PLANNING}\n\n${instructions}` : PLANNING);
