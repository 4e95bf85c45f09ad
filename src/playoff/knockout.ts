// Plays a knockout. Only public names and public faults get into what it returns.
import type { Finalist, PlayoffGame, PlayoffRound } from '../formats/playoff.ts';
import { writeReplay } from '../formats/replay.ts';
import { deriveSeed } from '../game/chance.ts';
import type { Recording } from '../game/match.ts';
import { resultOf } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import type { Runner } from '../judge/job.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { visibleId } from '../pages/site/team-names.ts';
import { publicFault } from '../privacy/sentences.ts';
import { playSchedule } from '../run/scheduler.ts';
import { pairedGames } from '../schedule/pairs.ts';
import { plannedGame, type Terms } from '../schedule/terms.ts';
import { decide, firstRound, gameOf, inTwos, roundName } from './bracket.ts';

function publicReplay({ result, actions }: Recording, names: Record<Side, string>): string {
  const { west, east, winner, ending, ticks, fault } = result;
  const score = { west: west.score, east: east.score };
  const outcome = { score, winner, ending, ticks, fault: fault && publicFault(fault) };
  return writeReplay({ result: resultOf(result, names, undefined, outcome), actions, notes: [] });
}

/** `teams` are in the order of their seeds. */
export async function playKnockout(
  teams: ReadonlyMap<Finalist, PackedTeam>,
  { games: gamesPerMatch, ...terms }: Terms & { readonly games: number },
  runner: Runner,
  onProgress?: (played: number, games: number) => void,
) {
  const finalists = [...teams.keys()];
  function contestant(finalist: Finalist) {
    const { id, name } = finalist;
    const hasNamesake = finalists.some((other) => other !== finalist && other.name === name);
    return {
      team: teams.get(finalist) as PackedTeam,
      label: hasNamesake ? `${name} (${visibleId(id)})` : name,
    };
  }
  const [rounds, replays]: [PlayoffRound[], string[]] = [[], []];
  for (let drawn = firstRound(finalists); ; ) {
    const played = drawn.map((): PlayoffGame[] => []);
    const schedule = drawn.flatMap(([a, b], match) => {
      // The matches of a bracket are numbered as a heap is, from 1 for the final.
      const seed = deriveSeed(terms.seed, drawn.length + match);
      const fixtures = b ? [...pairedGames(contestant(a), contestant(b), seed, gamesPerMatch)] : [];
      return fixtures.map((fixture) => ({
        ...plannedGame(fixture, terms),
        keep: 'actions' as const,
        fixture,
        match,
      }));
    });
    await playSchedule(schedule, runner, terms.limits, (games, results, recordings) => {
      for (const [index, { fixture, match }] of games.entries()) {
        played[match].push(gameOf(results[index], fixture.side));
        replays.push(publicReplay(recordings[index], { west: fixture.west.label, east: fixture.east.label }));
      }
      onProgress?.(replays.length, (teams.size - 1) * gamesPerMatch);
    });
    const matches = drawn.map((two, match) => decide(two, played[match]));
    rounds.push({ name: roundName(matches.length), matches });
    if (matches.length === 1) return { rounds, replays, winner: matches[0].winner };
    drawn = inTwos(matches.map(({ winner }) => winner));
  }
}
