import { originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { SourcePlace } from '../../game/fault.ts';

/** Where a line and column of a bundle, both from 1, are in the team's own files. Undefined for our code. */
export function sourceAt(
  map: TraceMap,
  line: number,
  column: number,
): { readonly place: SourcePlace; readonly text: string } | undefined {
  if (!(line > 0 && column > 0)) return undefined;
  const found = originalPositionFor(map, { line, column: column - 1 });
  if (found.source === null || found.source.startsWith('package:')) return undefined;
  return {
    // A source map names files by URLs.
    place: { file: decodeURIComponent(found.source), line: found.line, column: found.column + 1 },
    text: sourceContentFor(map, found.source)?.split('\n')[found.line - 1] ?? '',
  };
}
