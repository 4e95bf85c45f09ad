// Plays both teams of each game in this process, at full speed. Here the two share a clock and a heap, so a
// limit that is passed is only reported as trouble, and the judge finds out whose fault it is.

import { TeamFault } from '../../game/fault.ts';
import { Match } from '../../game/match.ts';
import type { Measures } from '../../game/measures/counts.ts';
import { type Drivers, proceed } from '../../game/play.ts';
import type { GameResult } from '../../game/result.ts';
import { type Job, mayChangeLimits, namesIn } from '../job.ts';
import { allowanceMs, limitOn, tooSlow } from '../limits.ts';
import { finishesWithin } from './deadline.ts';
import { holdsMoreThan } from './memory.ts';
import type { DoubtedLimit, SharedReport } from './messages.ts';
import type { SharedTeams } from './teams.ts';

/** The clock is read after this many turns. */
const TURNS_PER_CHECK = 64;
/** Turns that are quicker than this together cannot have taken much memory. */
const QUICK_TURNS_MS = 0.2;
const LONGEST_SLICE_MS = 50;
/** How many times one game is started again to time a single call. */
const MOST_SUSPECT_CALLS = 3;
/** The wall time in which a call must use up its CPU time, as multiples of that. A busy machine needs more. */
const WALL_TIME_FACTORS = [1.3, 4, 12];

/** One job. Most calls are made in slices, under one deadline that any slow call would pass. */
class SharedGame {
  readonly job: Job;
  /** The shortest of the two teams' limits on a call. */
  readonly deadlineMs: number;
  match: Match;
  trouble: DoubtedLimit | undefined;
  restarted = false;
  readonly #drivers: Drivers;
  readonly #slowToLoad: Set<string>;
  /** The calls during which a slice's deadline passed, by number. */
  readonly #suspectCalls: number[] = [];
  #wallTimeFactor = 0;
  #startedAt = 0;

  constructor(job: Job, teams: SharedTeams) {
    const { west, east } = job;
    this.job = job;
    this.deadlineMs = Math.min(
      west.limits.turnMs,
      west.limits.loadMs,
      east.limits.turnMs,
      east.limits.loadMs,
    );
    this.match = new Match(job, namesIn(job), job.keep);
    this.#drivers = { west: teams.driverFor(job, 'west'), east: teams.driverFor(job, 'east') };
    this.#slowToLoad = teams.slowToLoad;
  }

  /** Whether the call that is due is made outside any slice, under a deadline of its own. */
  get needsOwnDeadline(): boolean {
    const { cue, calls } = this.match;
    return (
      (cue?.call === 'create' && this.#slowToLoad.has(this.job[cue.side].id)) ||
      this.#suspectCalls.includes(calls)
    );
  }

  playUntil(until: number): void {
    const { match, job } = this;
    const { memoryMb } = job.west.limits;
    const stopAt = Math.min(...this.#suspectCalls.filter((call) => call >= match.calls));
    let now = performance.now();
    while (!match.over && now < until && !(match.cue && this.needsOwnDeadline) && match.calls < stopAt) {
      const before = now;
      // The average leaves out loading.
      if (match.game.ticks === 0) this.#startedAt = now;
      proceed(match, this.#drivers, Math.min(TURNS_PER_CHECK, stopAt - match.calls));
      now = performance.now();
      // The teams let go of their memory when the game ends.
      const mayHoard = now - before > QUICK_TURNS_MS || match.cue?.call === 'gameOver';
      if (mayHoard && holdsMoreThan(memoryMb)) break;
    }
    const turns = match.game.ticks / 2;
    const allowedMs = Math.min(allowanceMs(job.west.limits, turns), allowanceMs(job.east.limits, turns));
    if (holdsMoreThan(memoryMb)) this.trouble = 'memory';
    else if (turns > 0 && now - this.#startedAt > allowedMs) this.trouble = 'time';
  }

  /** A slice's deadline has stopped the call that was due, and the game cannot go on from there. */
  interrupted(): void {
    const { match, job } = this;
    const { id } = job[match.sideDue];
    const mayBeDecidedHere =
      job.west.limits.cutShort || job.east.limits.cutShort || match.callDue === 'gameOver';
    if (match.callDue === 'create' && !this.#slowToLoad.has(id)) this.#slowToLoad.add(id);
    else if (mayBeDecidedHere && this.#suspectCalls.length < MOST_SUSPECT_CALLS)
      this.#suspectCalls.push(match.calls);
    else this.trouble = 'time';
    this.#restart();
  }

  /**
   * Makes one call under its own limit. Its CPU time convicts a team here only where a process of its own
   * would cost more than is at stake: under a limit that is cut short, and in `gameOver`.
   */
  makeTimedCall(): void {
    const { match } = this;
    const call = match.callDue;
    const { limits } = this.job[match.sideDue];
    const limitMs = limits[limitOn(call)];
    const isDecidedHere = limits.cutShort === limitOn(call) || call === 'gameOver';
    const deadlineMs = isDecidedHere ? limitMs * WALL_TIME_FACTORS[this.#wallTimeFactor] : limitMs;
    const [cpuBefore, before] = [process.cpuUsage(), performance.now()];
    const finished = finishesWithin(deadlineMs, () => proceed(match, this.#drivers, 1));
    if (call === 'gameOver') this.#startedAt += performance.now() - before;
    if (finished) return;
    const { user, system } = process.cpuUsage(cpuBefore);
    if (isDecidedHere && (user + system) / 1000 > limitMs) match.fail(new TeamFault(tooSlow(call, limits)));
    else if (isDecidedHere && ++this.#wallTimeFactor < WALL_TIME_FACTORS.length) this.#restart();
    else this.trouble = 'time';
  }

  #restart(): void {
    this.match = new Match(this.job, namesIn(this.job), this.job.keep);
    this.restarted = true;
  }
}

/** Stops at trouble, and after a result that may change the limits of the jobs that are left. */
export function* playGames(jobs: readonly Job[], teams: SharedTeams): Generator<SharedReport> {
  const results: GameResult[] = [];
  /** Only those that have not been reported, since they count as the teams' memory. */
  const measures: (Measures | undefined)[] = [];
  let game = new SharedGame(jobs[0], teams);
  let reported = 0;
  const isDone = () =>
    game.trouble !== undefined ||
    results.length === jobs.length ||
    (results.length > 0 && mayChangeLimits(results[results.length - 1]));

  /** Setting a deadline costs as much as a tenth of a game, so one slice plays many. */
  function playSlice(): void {
    const { deadlineMs } = game;
    const until = performance.now() + Math.min(deadlineMs / 4, LONGEST_SLICE_MS);
    for (game.playUntil(until); game.match.over && !game.trouble; game.playUntil(until)) {
      // By index, so that a deadline which falls between these two lines cannot put them out of step.
      measures[results.length - reported] = game.match.measures;
      results.push(game.match.result);
      // What a game has kept is reported before the next begins.
      if (isDone() || game.job.keep !== 'result') return;
      game = new SharedGame(jobs[results.length], teams);
      if (game.deadlineMs !== deadlineMs) return;
    }
  }

  for (let done = false; !done; reported = results.length) {
    if (game.job !== jobs[results.length]) game = new SharedGame(jobs[results.length], teams);
    if (!game.match.over && game.needsOwnDeadline) game.makeTimedCall();
    // The deadline may also pass between two games.
    else if (!finishesWithin(game.deadlineMs, playSlice) && !isDone() && game.job === jobs[results.length])
      game.interrupted();
    done = isDone();
    const { trouble, restarted } = game;
    const { actions, notes } = game.match.drain();
    game.restarted = false;
    yield {
      done,
      trouble,
      restarted,
      results: results.slice(reported),
      measures: measures.splice(0),
      actions: Buffer.from(actions).toString('base64'),
      notes,
    };
  }
}
