import { Monitor, Moon, Sun } from 'lucide-react';
import { useLayoutEffect } from 'react';
import { useDraft } from '../data/drafts.js';
import { Button } from '../ui/button.js';

const themes = {
  system: { icon: Monitor, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;

const themeOf = (stored: string | null): keyof typeof themes =>
  stored === 'light' || stored === 'dark' ? stored : 'system';

/** The browser's copy of the choice serves until the server's has come. */
export function restoreTheme(): void {
  document.documentElement.dataset.theme = themeOf(localStorage.getItem('theme'));
}

export function ThemeSwitch() {
  const [chosen, choose] = useDraft('theme');
  const theme = themeOf(chosen || localStorage.getItem('theme'));
  useLayoutEffect(() => {
    localStorage.setItem('theme', theme);
    restoreTheme();
  }, [theme]);
  const { icon, next } = themes[theme];
  return <Button variant="quiet" repeats icon={icon} label={`Theme: ${theme}`} onClick={() => choose(next)} />;
}
