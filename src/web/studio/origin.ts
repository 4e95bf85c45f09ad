// What a game, a comparison or an error was made from. Each keeps its origin, and is old once that has changed.
import type { Listing } from '../../formats/studio-listing.ts';
import { type EditorSource, isSameSource } from '../sandbox/languages.ts';
import { MINE, type StudioFixture } from '../sandbox/messages.ts';
import { toQuery } from '../watch/view-state.ts';
import { fixtureFields } from './address.ts';

/** A fixture, and the code that its ids stood for at one moment. */
export interface Origin {
  readonly fixture: StudioFixture;
  readonly editor: EditorSource;
  readonly files: Listing['teams'];
}

export type OriginChange = 'set-up' | 'parameters' | 'team';

export type TeamsOnPitch = Pick<StudioFixture, 'west' | 'east' | 'params'>;

export const plays = ({ west, east }: TeamsOnPitch, id: string): boolean => west === id || east === id;

/** Whether the earlier fixture would now be played by other code. */
export function hasNewCode({ fixture, editor, files }: Origin, now: Origin): boolean {
  const isChanged = ({ id, revision }: Listing['teams'][number]) =>
    plays(fixture, id) && !now.files.some((file) => file.id === id && file.revision === revision);
  return files.some(isChanged) || (plays(fixture, MINE) && !isSameSource(editor, now.editor));
}

const textOf = (fixture: StudioFixture) => String(toQuery(fixtureFields(fixture)));

/** The widest difference, if there is one. */
export function changeBetween(then: Origin, now: Origin): OriginChange | undefined {
  if (textOf({ ...then.fixture, params: now.fixture.params }) !== textOf(now.fixture)) return 'set-up';
  if (textOf(then.fixture) !== textOf(now.fixture)) return 'parameters';
  return hasNewCode(then, now) ? 'team' : undefined;
}
