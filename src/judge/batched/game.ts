// One game in a batch. It goes on until a call is due to a process, and again when the answer comes.
import type { Driver } from '../../game/driver.ts';
import { type Failure, TeamFault } from '../../game/fault.ts';
import { Match, type Recording } from '../../game/match.ts';
import { advanceUntilWaiting } from '../../game/play.ts';
import { SIDES, type Side } from '../../game/team.ts';
import { DONE } from '../../runtime/batch-protocol.ts';
import { type Job, namesIn } from '../job.ts';
import { allowanceMs } from '../limits.ts';
import { BatchedTeam, type Caller } from './team.ts';

const DONE_CODE = DONE.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);

export class BatchedGame implements Caller {
  /** Set when it ends. A game that is in doubt has no result, and must be played again in separate processes. */
  outcome: Recording | 'in doubt' | undefined;
  readonly #job: Job;
  readonly #match: Match;
  readonly #drivers: Readonly<Record<Side, Driver>>;
  readonly #teams: { readonly side: Side; readonly team: BatchedTeam; readonly chargedAtStartMs: number }[] =
    [];

  constructor(job: Job, teams: Readonly<Record<Side, BatchedTeam | Driver>>) {
    this.#job = job;
    this.#match = new Match(job, namesIn(job), job.keep);
    const [west, east] = SIDES.map((side) => {
      const team = teams[side];
      if (!(team instanceof BatchedTeam)) return team;
      team.games++;
      this.#teams.push({ side, team, chargedAtStartMs: team.chargedMs });
      return team.newDriver(this);
    });
    this.#drivers = { west, east };
    this.#advance();
  }

  answered(answer: number, failure?: Failure): void {
    if (this.outcome) return;
    if (failure) {
      this.#match.fail(new TeamFault(failure));
      this.#advance();
      return;
    }
    const isAction = answer >= ZERO && answer <= ZERO + 9;
    if (this.#match.cue ? answer !== DONE_CODE : !isAction) {
      this.#end('in doubt');
      return;
    }
    this.#match.answered(answer - ZERO);
    this.#advance();
  }

  /** Each game is charged all the time that its teams' processes have taken since it began, which is at least its own. */
  checkAverage(): void {
    const turns = this.#match.game.ticks / 2;
    const isOver = this.#teams.some(
      ({ side, team, chargedAtStartMs }) =>
        team.chargedMs - chargedAtStartMs > allowanceMs(this.#job[side].limits, turns),
    );
    if (isOver && !this.outcome) this.#end('in doubt');
  }

  #advance(): void {
    if (advanceUntilWaiting(this.#match, this.#drivers)) return;
    this.checkAverage();
    if (!this.outcome) this.#end(this.#match.recording);
  }

  #end(outcome: Recording | 'in doubt'): void {
    this.outcome = outcome;
    for (const { team } of this.#teams) team.games--;
  }
}
