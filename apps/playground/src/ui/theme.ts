import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

type Theme = 'light' | 'dark';

/** The classes take Okabe and Ito's hues, which stay apart under colour blindness. */
const PALETTES = {
  light: { classes: ['#0072b2', '#e07b00', '#009e73'], ink: '#1b2433', paper: '#ffffff' },
  dark: { classes: ['#56b4e9', '#f5a33b', '#2fc79b'], ink: '#e9eef6', paper: '#171d28' },
};

export type Palette = (typeof PALETTES)[Theme];

export const ThemeContext = createContext<Theme>('light');

export const usePalette = (): Palette => PALETTES[useContext(ThemeContext)];

/** The system's theme, until the visitor picks the other. */
export function useTheme(): [Theme, () => void] {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const [dark, setDark] = useState(system.matches);
  const theme = dark ? 'dark' : 'light';
  useLayoutEffect(() => {
    const follow = (): void => setDark(system.matches);
    system.addEventListener('change', follow);
    return () => system.removeEventListener('change', follow);
  }, []);
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  return [theme, () => setDark(!dark)];
}
