import type { ComponentChildren } from 'preact';
import type { OriginChange } from './origin.ts';

export function OldMark({ change, children }: { change: OriginChange; children?: ComponentChildren }) {
  return (
    <p class="row wrap old-mark" role="status">
      <b>Old</b> <span>{`You have changed the ${change} since.`}</span>
      {children}
    </p>
  );
}
