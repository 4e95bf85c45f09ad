import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.tsx';

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('.primary')?.focus();
    // A key may have opened it, with the focus nowhere.
    const returnTo = opener === document.body ? document.querySelector('.stage') : opener;
    return () => (returnTo as HTMLElement | null)?.focus({ preventScroll: true });
  }, []);
  return (
    <dialog ref={dialog} class="card" aria-label={title} onClose={onClose}>
      <header class="row apart">
        <h2>{title}</h2>
        <Button icon="close" label="Close" look="icon" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
