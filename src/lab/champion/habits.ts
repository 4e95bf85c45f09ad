// Counts how the champion's opponents act under `tcl`, and writes the table that its tracker expects them to follow.
// Usage: npm run habits -- [GAMES]
import { packagePath } from '../../common/paths.ts';
import { writeOutput } from '../../files/output.ts';
import { squareOf } from '../../game/cells.ts';
import { actionCode, COMPASS, Code } from '../../game/directions.ts';
import { DirectDriver } from '../../game/driver.ts';
import { RULE_SETS } from '../../game/game-settings.ts';
import { Match } from '../../game/match.ts';
import { CellGrid, Numbering, type Pitch } from '../../game/pitch.ts';
import { advance } from '../../game/play.ts';
import type { Team, View } from '../../game/team.ts';
import { cellAt } from '../../teams/champion/frozen/grid.ts';
import { certainly } from '../../teams/champion/tracking/distribution.ts';
import { CHANCE_SCALE, Habits, SITUATIONS } from '../../teams/champion/tracking/habits.ts';
import { Hypothesis } from '../../teams/champion/tracking/hypothesis.ts';
import { ACTION_COUNT } from '../../teams/champion/tracking/tracker.ts';
import { teams } from '../../teams/index.ts';
import { gamesAsked } from '../arguments.ts';

/** Each opponent's part in the table. The teams that training never meets have none. */
const PARTS = { champion: 3, masters: 1, veterans: 1, escorts: 1, planners: 1, learner: 1, cows: 1 };
/** A part counts as this many turns, however long its games are. */
const TURNS_IN_PART = 20_000;
/** Every action is taken to have been seen this often, so that a rare situation says little. */
const PRIOR_COUNT = 0.2;

/** The true position. The champion plays east, so its frame is the real one. */
function hypothesisOf(pitch: Pitch): Hypothesis {
  const [ball, ...players] = [pitch.ball, ...pitch.players].map(squareOf).map(({ x, y }) => cellAt(x, y));
  const rivals = players.slice(0, Numbering.FirstEast).map(certainly);
  const hypothesis = new Hypothesis(ball, 1, players.slice(Numbering.FirstEast), rivals);
  return Object.assign(hypothesis, { direction: pitch.flightDirection, left: pitch.flight });
}

/** What a west player's action comes to on the real field. */
function effectOf(action: number, { around, ballDistance }: View): number {
  if (action >= Code.Kick) return action === Code.Kick && ballDistance === 1 ? Code.Kick : Code.Stay;
  return ['empty', 'ball'].includes(around[COMPASS[action]]) ? action ^ Code.HalfTurn : Code.Stay;
}

/** The table's index for each turn that the opponent takes. */
function turnsOf(opponent: Team, games: number): number[] {
  const turns: number[] = [];
  const grid = new CellGrid(RULE_SETS.tcl.emptyGrid.length);
  const watched: Team = {
    ...opponent,
    create(setup) {
      const players = opponent.create(setup);
      const act = (view: View) => {
        const action = players.act(view);
        const hypothesis = hypothesisOf(grid.pitch as Pitch);
        const habits = new Habits(hypothesis, view.player - 1);
        habits.standOn(hypothesis.rivals[view.player - 1][0]);
        turns.push(habits.indexOf(effectOf(actionCode(action), view)));
        return action;
      };
      return { ...players, act };
    },
  };
  for (let seed = 0; seed < games; seed++) {
    const match = new Match(
      { rules: 'tcl', points: 1, seed },
      { west: 'Opponent', east: 'Champion' },
      'result',
      grid,
    );
    advance(
      match,
      { west: new DirectDriver(() => watched), east: new DirectDriver(() => teams.champion) },
      Infinity,
    );
    if (match.fault) throw new Error(match.fault.message);
  }
  return turns;
}

const games = gamesAsked(60);
const counts = new Float64Array(SITUATIONS * ACTION_COUNT).fill(PRIOR_COUNT);
for (const [id, part] of Object.entries(PARTS)) {
  const turns = turnsOf(teams[id as keyof typeof PARTS], games);
  for (const index of turns) counts[index] += (part * TURNS_IN_PART) / turns.length;
}

const rows = Array.from({ length: SITUATIONS }, (_, situation) => {
  const row = counts.subarray(situation * ACTION_COUNT, (situation + 1) * ACTION_COUNT);
  const total = row.reduce((sum, count) => sum + count);
  // No action is ruled out, since another team may take it.
  return row.map((count) => 1 + Math.round(((CHANCE_SCALE - ACTION_COUNT) * count) / total)).join(',');
});
const lines = rows.join(',').replace(/.{2000}[^,]*,/g, '$&\n');
writeOutput(
  packagePath('src/teams/champion/tracking/habit-table.ts'),
  `// Written by \`npm run habits\`.\nexport default \`\n[${lines}]\n\` as string;\n`,
);
