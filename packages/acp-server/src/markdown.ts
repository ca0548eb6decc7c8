/** Text as a code block that nothing in it can close. Editors render all content as Markdown. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** Text that Markdown shows as it is, on one line. */
export const escaped = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>~]/g, '\\$&');
