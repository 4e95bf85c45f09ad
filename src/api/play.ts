import { checkOutput } from '../files/output.ts';
import { saveReplay } from '../files/replays.ts';
import { Game } from '../game/game.ts';
import type { Keep, Recording } from '../game/match.ts';
import { ticksOf } from '../game/playback.ts';
import { drillAt } from '../game/saved-game.ts';
import { settleLimits } from '../judge/limits.ts';
import { judgeFor, playOn, using } from '../run/runners.ts';
import { PLAY } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import { type OperationCaller, setUp, type TeamReference } from './setup.ts';

/** What a caller will use of a game besides its result. Nothing more is kept, since every tick takes memory. */
export interface WantedOfGame {
  readonly actions?: boolean;
  readonly notes?: boolean;
  /** The notes of teams from files. Built-in teams only draw. */
  readonly logs?: boolean;
}

/** Plays one game under the judge. */
export async function playTeams(
  sources: readonly TeamReference[],
  options: OptionsOf<typeof PLAY>,
  caller: OperationCaller,
  wanted: WantedOfGame = {},
): Promise<Recording> {
  const { save, saveNotes, onTick } = options;
  const { settings, teams, inputs } = await setUp(PLAY, sources, options, caller);
  // This throws on a position that the rules cannot hold, and leaves plain data.
  const position = options.position && drillAt(new Game({ ...settings, position: options.position }).save());
  if (save !== undefined) checkOutput(save, 'replay', inputs);

  const notes =
    wanted.notes || saveNotes || (wanted.logs && teams.some(({ code }) => code.kind !== 'built-in'));
  const [withNotes, without]: Keep[] =
    wanted.actions || save || onTick ? ['notes', 'actions'] : ['notes only', 'result'];
  const game = { west: teams[0], east: teams[1], settings, position };
  const recording = await using(caller.newRunner?.() ?? judgeFor(teams, options), options.signal, (runner) =>
    playOn(runner, game, settleLimits(options.limits), notes ? withNotes : without),
  );
  if (save !== undefined) saveReplay(save, saveNotes ? recording : { ...recording, notes: [] });
  if (onTick) for (const tick of ticksOf(recording, position)) onTick(tick);
  return recording;
}
