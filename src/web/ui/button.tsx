import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps {
  readonly label: string;
  readonly icon?: IconName;
  readonly shortcut?: string;
  /** With `icon` the label is read out and shown as a tooltip, but not written. */
  readonly look?: 'primary' | 'quiet' | 'icon' | 'icon primary';
  onClick(): void;
}

export function Button({ label, icon, shortcut, look, onClick }: ButtonProps) {
  const bare = look?.startsWith('icon');
  return (
    <button
      type="button"
      class={`button ${look ?? ''}`}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface ToggleProps {
  readonly choice: Signal<boolean>;
  readonly title?: string;
  readonly children: ComponentChildren;
}

export function Toggle({ choice, title, children }: ToggleProps) {
  const flip = () => {
    choice.value = !choice.value;
  };
  return (
    <button type="button" class="button toggle" aria-pressed={choice.value} title={title} onClick={flip}>
      {children}
    </button>
  );
}

const CONFIRMATION_MS = 1500;

export function CopyButton({ text, ...button }: Omit<ButtonProps, 'onClick'> & { text(): string }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // A page served over plain http has no clipboard.
      prompt('Copy this:', text());
      return;
    }
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }
  return <Button {...button} {...(copied && { icon: 'check', label: 'Copied' })} onClick={copy} />;
}
