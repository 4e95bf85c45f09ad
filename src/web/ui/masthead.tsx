import type { ComponentChildren } from 'preact';
import icon from '../icon.svg';
import { Button } from './button.tsx';
import { switchTheme } from './theme.ts';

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
