import { useRef } from 'preact/hooks';
import { Button } from './button.tsx';

interface FileButtonProps {
  readonly label: string;
  readonly takes: 'file' | 'files' | 'folder';
  readonly look?: 'primary' | 'quiet';
  onPick(files: File[]): void;
}

export function FileButton({ label, takes, look, onPick }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const files = [...(currentTarget.files ?? [])];
    // So that the same file can be picked again.
    currentTarget.value = '';
    if (files.length > 0) onPick(files);
  }
  const kind = { multiple: takes === 'files', webkitdirectory: takes === 'folder' };
  return (
    <>
      <Button icon="open" label={label} look={look} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden {...kind} onChange={onChange} />
    </>
  );
}
