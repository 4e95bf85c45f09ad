import type { ComponentChildren } from 'preact';
import icon from '../icon.svg';
import { Button } from './button.tsx';
import { switchTheme } from './theme.ts';

export function Masthead({ product, children }: { product: string; children: ComponentChildren }) {
  return (
    <header class="row wrap masthead">
      <h1 class="row">
        <img src={icon} alt="" />
        <b>gridsoccer</b> <span class="faint">{product}</span>
      </h1>
      {children}
      <Button icon="theme" label="Switch between light and dark" look="icon" onClick={switchTheme} />
    </header>
  );
}
