import { type Fragment, tagged } from '../fragment.js';

/** Asks a model that has done its work for the answer in the form that the user's program reads. */
export const answerFormatFragment = (schema: object): Fragment =>
  tagged('answer_format', 'user', `Now give your answer as JSON that follows this schema:\n${JSON.stringify(schema)}`);
