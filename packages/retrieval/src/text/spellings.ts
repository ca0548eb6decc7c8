import { stemOf } from './words.js';

/** Words that programmers shorten by more than dropping their end, or so often that the short form is a word too; and odd plurals. */
const SHORT_FORMS = `argument:arg attribute:attr authentication:auth authorization:auth buffer:buf callback:cb command:cmd
  configuration:config configuration:cfg connection:conn context:ctx database:db directory:dir document:doc
  environment:env error:err expression:expr filesystem:fs format:fmt function:fn function:func image:img index:idx
  initialize:init length:len library:lib manager:mgr memory:mem message:msg number:num object:obj option:opt
  package:pkg parameter:param pointer:ptr reference:ref repository:repo request:req response:res response:resp
  source:src statement:stmt string:str synchronize:sync asynchronous:async temporary:tmp transaction:tx
  utility:util variable:var websocket:ws children:child indices:index matrices:matrix vertices:vertex`;

const EQUIVALENTS = new Map<string, string[]>();
for (const pair of SHORT_FORMS.split(/\s+/)) {
  const [long = '', short = ''] = pair.split(':').map(stemOf);
  EQUIVALENTS.set(long, [...(EQUIVALENTS.get(long) ?? []), short]);
  EQUIVALENTS.set(short, [...(EQUIVALENTS.get(short) ?? []), long]);
}

/** Terms that mean the same: `ctx` for "context", and the reverse. */
export const equivalentsOf = (term: string): string[] => EQUIVALENTS.get(term) ?? [];

/** Code names a thing for what it does: `loader` for "loads", `formatter` for "formatting", and the reverse. */
export function doersOf(term: string): string[] {
  if (!/^[a-z]{3,}$/.test(term)) return [];
  const verb = /^(.{3,}?)(?:(?<=([gmnpt]))\2)?[eo]r$/.exec(term)?.[1];
  const forms = verb ? [verb, `${verb}e`] : [`${term.replace(/e$/, '')}er`, `${term}${term.at(-1)}er`, `${term}or`];
  return forms.map(stemOf);
}

/** Code shortens words from the end: `calc`, `alloc`, `geom`. */
export function prefixesOf(word: string): string[] {
  return [3, 4, 5, 6, 7].filter((length) => length <= word.length - 3).map((length) => stemOf(word.slice(0, length)));
}
