// The values that a fixture sets for its teams' parameters.
import { allowedValue, type ValuesByTeam } from '../../game/params.ts';
import { otherSide, type Params, type ParamValues, SIDES, type Side } from '../../game/team.ts';
import type { StudioFixture } from '../sandbox/messages.ts';

type Values = ValuesByTeam<Side> | undefined;

/** A side that sets nothing is left out, so that equal fixtures look alike. */
export function valuesBySide(valuesOn: (side: Side) => ParamValues | undefined): Values {
  const set = SIDES.map((side) => [side, valuesOn(side)] as const).filter(
    ([, values]) => Object.keys(values ?? {}).length > 0,
  );
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

/** A team keeps its values on either side, and a new one starts with none. */
export function valuesCarriedOver(before: StudioFixture, after: Pick<StudioFixture, Side>): Values {
  return valuesBySide((side) => {
    const from = [side, otherSide(side)].find((each) => before[each] === after[side]);
    return from && before.params?.[from];
  });
}

/**
 * Leaves out a value that is the code's own, or that an edit has left no place for. One that the earlier
 * declaration did not allow either stays, to be refused.
 */
export function valuesStillSet(set: ParamValues, before: Params, now: Params): ParamValues {
  const isStillSet = ([name, given]: [string, unknown]) => {
    if (!Object.hasOwn(now, name)) return false;
    const value = allowedValue(now[name], given);
    if (value !== undefined) return value !== now[name].value;
    return !Object.hasOwn(before, name) || allowedValue(before[name], given) === undefined;
  };
  return Object.fromEntries(Object.entries(set).filter(isStillSet));
}

/** The fields `set` of an address, each as in `--set east:depth=12`. They stay text until a team reads them. */
export function readValues(assignments: readonly string[]): Values {
  const parts = assignments.map((text) => {
    const [, side, name, value] = /^(west|east):([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!side)
      throw new RangeError(`set must be a side, a name and a value, as in east:depth=12, not ${text}`);
    return { side, name, value };
  });
  return valuesBySide((side) =>
    Object.fromEntries(parts.filter((part) => part.side === side).map(({ name, value }) => [name, value])),
  );
}
