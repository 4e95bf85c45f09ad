import { originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';

export interface Place {
  /** Such as `mine.ts:12:5`. */
  readonly label: string;
  readonly sourceLine: string;
}

/** Where a line and column of a bundle, both from 1, are in the team's own files. Undefined for our code. */
export function placeIn(map: TraceMap, line: number, column: number): Place | undefined {
  if (!(line > 0 && column > 0)) return undefined;
  const found = originalPositionFor(map, { line, column: column - 1 });
  if (found.source === null || found.source.startsWith('package:')) return undefined;
  return {
    label: `${found.source}:${found.line}:${found.column + 1}`,
    sourceLine: sourceContentFor(map, found.source)?.split('\n')[found.line - 1] ?? '',
  };
}
