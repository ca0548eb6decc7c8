/** Each `@path` of a Markdown text that is not in code, with its line. `\ ` is a space. */
export function importsIn(text: string): { name: string; line: number }[] {
  let fence: string | undefined;
  return text.split('\n').flatMap((row, index) => {
    const mark = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(row)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    if (fence || mark) return [];
    return [...row.replace(/``.*?``|`[^`]*`/g, ' ').matchAll(/(?<![^\s(*])@((?:\\ |\S){1,1000})/g)].map(
      ([, name = '']) => ({
        name: name.replaceAll('\\ ', ' ').replace(/(#.*|[.,;:!?)*]{1,5})$/, ''),
        line: index + 1,
      }),
    );
  });
}
