import type { ComponentChildren } from 'preact';

export interface Trouble {
  readonly title: string;
  readonly detail?: string;
}

export function Notice({ title, detail, children }: Trouble & { children?: ComponentChildren }) {
  return (
    <div class="row wrap notice" role="alert">
      <div>
        <strong>{title}</strong>
        {detail && <pre>{detail}</pre>}
      </div>
      {children}
    </div>
  );
}
