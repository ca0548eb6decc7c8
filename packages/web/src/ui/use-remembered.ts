import { useEffect, useState } from 'react';

/** Like `useState`, but it outlasts a look at another view and a reload of the tab. */
export function useRemembered(key: string, given?: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => given || (sessionStorage.getItem(key) ?? ''));
  useEffect(() => sessionStorage.setItem(key, text), [key, text]);
  return [text, setText];
}
