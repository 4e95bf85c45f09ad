import * as library from '../../index.ts';
import * as kit from '../../kit/index.ts';

/** All that a team in the editor can import. */
export const PACKAGES: ReadonlyMap<string, object> = new Map<string, object>([
  ['gridsoccer', library],
  ['gridsoccer/kit', kit],
]);
