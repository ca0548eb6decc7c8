import { Monitor, Moon, Sun } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../ui/button.js';

const themes = {
  system: { icon: Monitor, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;
type Theme = keyof typeof themes;

function storedTheme(): Theme {
  const stored = localStorage.getItem('theme');
  return stored === 'light' || stored === 'dark' ? stored : 'system';
}

export function restoreTheme(): void {
  document.documentElement.dataset.theme = storedTheme();
}

export function ThemeSwitch() {
  const [theme, setTheme] = useState(storedTheme);
  const { icon, next } = themes[theme];
  const change = (): void => {
    localStorage.setItem('theme', next);
    restoreTheme();
    setTheme(next);
  };
  return <Button variant="quiet" icon={icon} label={`Theme: ${theme}`} onClick={change} />;
}
