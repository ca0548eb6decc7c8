/** The first key that an object of a valid JSON text has twice, and its line. `JSON.parse` drops the first value. */
export function repeatedKeyIn(json: string): { key: string; line: number } | undefined {
  const open: Set<string>[] = [];
  const token = /[{}"]/g;
  const colon = /\s*:/y;
  for (let found = token.exec(json); found; found = token.exec(json)) {
    if (found[0] === '{') open.push(new Set());
    else if (found[0] === '}') open.pop();
    else {
      let end = found.index + 1;
      while (end < json.length && json[end] !== '"') end += json[end] === '\\' ? 2 : 1;
      token.lastIndex = colon.lastIndex = end + 1;
      if (!colon.test(json)) continue;
      const key = String(JSON.parse(json.slice(found.index, end + 1)));
      if (open.at(-1)?.has(key)) return { key, line: json.slice(0, end).split('\n').length };
      open.at(-1)?.add(key);
    }
  }
  return undefined;
}
