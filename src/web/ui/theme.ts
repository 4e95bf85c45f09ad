// The page follows the system until the switch is used, as it may be for a projector.
import { withStorage } from './storage.ts';

const THEME_KEY = 'gridsoccer.theme';
const { style } = document.documentElement;

export function restoreTheme(): void {
  style.colorScheme = withStorage((storage) => storage.getItem(THEME_KEY))?.value ?? '';
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const chosen = (style.colorScheme || system) === 'dark' ? 'light' : 'dark';
  style.colorScheme = chosen;
  withStorage((storage) => storage.setItem(THEME_KEY, chosen));
}
