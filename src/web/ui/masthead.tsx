import type { ComponentChildren } from 'preact';
import icon from '../icon.svg';
import { Button } from './button.tsx';

/** The page follows the system until this is used, as it may be for a projector. */
function switchTheme(): void {
  const { style } = document.documentElement;
  const dark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
}

export function Masthead({ product, children }: { product: string; children: ComponentChildren }) {
  return (
    <header class="masthead">
      <h1>
        <img src={icon} alt="" />
        <b>gridsoccer</b> <span>{product}</span>
      </h1>
      {children}
      <Button icon="theme" label="Switch between light and dark" look="icon" onClick={switchTheme} />
    </header>
  );
}
