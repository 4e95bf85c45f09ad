// Plays counted games again, and finds the teams whose games then go differently.

import type { Entry } from '../entries/admission.ts';
import type { GameRecord } from '../formats/journal.ts';
import type { Fault } from '../game/fault.ts';
import type { Recording } from '../game/match.ts';
import { Playback } from '../game/playback.ts';
import type { GameOutcome, GameResult } from '../game/result.ts';
import { SIDES, type Side } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import { callLimitOf } from '../judge/limits.ts';
import { codeIn, jobFor } from '../run/jobs.ts';
import { cutShort } from '../run/probation.ts';
import { plannedGame } from '../schedule/terms.ts';
import { asPlayed, type CountedGame, type Ledger } from './ledger.ts';

/** How many other games may clear a team of suspicion. */
const MOST_TRIALS = 3;

const isOverALimit = (fault: Fault | undefined) => fault?.kind === 'timeout' || fault?.kind === 'memory';

export function wentAsRecorded(record: GameOutcome | undefined, result: GameResult): boolean {
  return (
    record?.score.west === result.west.score &&
    record.score.east === result.east.score &&
    record.winner === result.winner &&
    record.ending === result.ending &&
    // The tick at which a limit is passed depends on the machine.
    (record.ticks === result.ticks || (isOverALimit(record.fault) && isOverALimit(result.fault)))
  );
}

/** Of two playings of one game, the side that first did something else. */
function firstToDiffer(a: Recording, b: Recording): Side | undefined {
  const [shorter, longer] = [a, b].sort((one, other) => one.actions.length - other.actions.length);
  const tick = shorter.actions.findIndex((action, index) => action !== longer.actions[index]);
  if (tick >= 0) return new Playback(shorter).gameAt(tick).turn.side;
  return shorter.actions.length < longer.actions.length ? shorter.result.fault?.side : undefined;
}

/** What is known of which games repeat. A game is taken to, until it or one of its teams is seen not to. */
export class Repeats {
  readonly unrepeatableTeams = new Set<Entry>();
  /** Games that went differently, for which neither team could be blamed. */
  readonly unrepeatableGames = new Set<GameRecord | undefined>();
  readonly #ledger: Ledger;
  readonly #runner: Runner;

  constructor(ledger: Ledger, runner: Runner) {
    this.#ledger = ledger;
    this.#runner = runner;
  }

  /** Whether playing it again should show the game that was counted. */
  canBeShown(game: CountedGame): boolean {
    const record = asPlayed(game);
    if (!record || this.unrepeatableGames.has(record)) return false;
    return !SIDES.some((side) => this.unrepeatableTeams.has(game[side]));
  }

  /** Resolves to nothing if the game goes differently, and from then on it cannot be shown. */
  async record(game: CountedGame): Promise<Recording | undefined> {
    const recording = await this.#play(game);
    if (wentAsRecorded(asPlayed(game), recording.result)) return recording;
    const blamed = await this.#blame(game, recording);
    for (const entry of blamed) this.unrepeatableTeams.add(entry);
    if (blamed.length === 0) this.unrepeatableGames.add(asPlayed(game));
    return undefined;
  }

  /** A team that timed out on probation gets the short limit again. */
  async #play(game: CountedGame): Promise<Recording> {
    const { terms } = this.#ledger;
    const fault = asPlayed(game)?.fault;
    const passed = fault?.limit?.cutShort && callLimitOf(fault);
    const limits = { west: terms.limits, east: terms.limits };
    if (passed) limits[fault.side] = cutShort(terms.limits, passed);
    const planned = plannedGame(game, terms);
    const [recording] = await this.#runner.play([jobFor(planned, limits, 'actions')], codeIn([planned]));
    return recording;
  }

  async #blame(game: CountedGame, recording: Recording): Promise<Entry[]> {
    const side =
      firstToDiffer(recording, await this.#play(game)) ??
      [asPlayed(game)?.fault, recording.result.fault].find(isOverALimit)?.side;
    if (side) return [game[side]];
    // It goes the same way every time now, so a team has changed since: it reads the date, perhaps.
    const blamed: Entry[] = [];
    for (const suspect of [game.west, game.east]) {
      if (suspect.team.code.kind !== 'built-in' && !(await this.#repeatsElsewhere(suspect, game)))
        blamed.push(suspect);
    }
    return blamed;
  }

  async #repeatsElsewhere(suspect: Entry, { west, east }: CountedGame): Promise<boolean> {
    const isTelling = (game: CountedGame) => this.canBeShown(game) && !asPlayed(game)?.fault;
    const trials = this.#ledger
      .opponentsOf(suspect)
      .filter((opponent) => opponent !== west && opponent !== east)
      .flatMap((opponent) => this.#ledger.between(suspect, opponent).find(isTelling) ?? []);
    for (const trial of trials.slice(0, MOST_TRIALS))
      if (wentAsRecorded(trial.record, (await this.#play(trial)).result)) return true;
    return false;
  }
}
