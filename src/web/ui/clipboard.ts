/**
 * For a click's handler. Returns whether the browser allowed it. `navigator.clipboard` would be refused in a
 * sandboxed frame, as in a report or a notebook, and on a page that is served without TLS.
 */
export function copyText(text: string): boolean {
  const opener = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  field.style.cssText = 'position: fixed; top: 0; opacity: 0';
  // Nothing outside an open dialog can be selected.
  (document.querySelector('dialog[open]') ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  opener?.focus({ preventScroll: true });
  return isCopied;
}
