import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { copyText } from './clipboard.ts';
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
  const [outcome, setOutcome] = useState<Pick<ButtonProps, 'icon' | 'label'>>();
  function copy() {
    const isCopied = copyText(text());
    setOutcome(
      isCopied ? { icon: 'check', label: 'Copied' } : { icon: 'close', label: 'Not allowed to copy' },
    );
    setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
  }
  return <Button {...button} {...outcome} onClick={copy} />;
}
