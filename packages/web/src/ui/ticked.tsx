/** A message of the harness's, with what stands between backticks set as code. */
export const Ticked = ({ text }: { text: string }) =>
  text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
