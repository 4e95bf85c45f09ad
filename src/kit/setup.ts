import { FIELDS } from '../game/field.ts';
import type { Setup } from '../game/team.ts';

/** A team that unpacks the argument of `create` can easily pass on only a part of it. */
export function checkSetup(helper: string, setup: Setup): void {
  if (!setup?.field || !setup.random || !setup.draw || !Object.hasOwn(FIELDS, setup.rules))
    throw new TypeError(`${helper} needs all that create gets: create(setup) { ${helper}(setup) }`);
}
