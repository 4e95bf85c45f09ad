// A run of many games is about one of a fixture's teams. That is known by its side, since both may be one team.
import { otherSide, SIDES, type Side } from '../../game/team.ts';
import { isBuiltIn } from '../../pack/built-in.ts';
import type { StudioFixture } from '../sandbox/messages.ts';
import { valuesBySide } from './values.ts';

export const swapped = (fixture: StudioFixture): StudioFixture => ({
  ...fixture,
  west: fixture.east,
  east: fixture.west,
  params: valuesBySide((side) => fixture.params?.[otherSide(side)]),
});

/** Exchanges west with this side: it brings a subject to the west, or sends it back. */
export const facing = (side: Side, fixture: StudioFixture): StudioFixture =>
  side === 'west' ? fixture : swapped(fixture);

/** The user's own team. Of two, or of none, it is the one last compared, one that has values set, or west. */
export function subjectOf(fixture: StudioFixture, lastCompared: Side | undefined): Side {
  const own = SIDES.filter((side) => !isBuiltIn(fixture[side]));
  const sides = own.length > 0 ? own : SIDES;
  return (
    sides.find((side) => side === lastCompared) ?? sides.find((side) => fixture.params?.[side]) ?? sides[0]
  );
}
