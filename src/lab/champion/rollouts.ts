// Plays the points that train.py learns from. It first prints the shape of the network as a line of JSON.
// Then it answers each line of JSON that it reads with one of its own, followed by a row for each decision.
import { createInterface } from 'node:readline';
import { playGame } from '../../game/play.ts';
import { otherSide, type Rules, type Side, type Team } from '../../game/team.ts';
import { type Features, INPUTS, TRAITS } from '../../teams/champion/features.ts';
import { MOVES } from '../../teams/champion/frozen/beliefs.ts';
import { VALUE_SCALE, WEIGHT_SCALE } from '../../teams/champion/network.ts';
import { createPlayers } from '../../teams/champion/players.ts';
import { createScorer, LAYER_SIZES, type Scorer, sample } from '../../teams/champion/policy.ts';
import { TRAIT_TABLE } from '../../teams/champion/traits.ts';
import { teams } from '../../teams/index.ts';
import { FIRST_REPORT_SEED } from '../cows/series.ts';
import { PRACTICE } from './sparring.ts';

interface Request {
  readonly weights: number[];
  /** An earlier network, for the opponent called `past`. */
  readonly pastWeights: number[];
  /** Points are played until there are at least so many decisions. */
  readonly decisions: number;
  /** How many points have been played before, which gives each a seed of its own. */
  readonly played: number;
}

/** One side's view of one point. The reward is 1, -1, or 0 for a stalemate. */
interface Episode {
  readonly opponent: string;
  readonly decisions: number;
  readonly reward: number;
}

/** A row is 16-bit numbers: the inputs, the traits, the allowed moves and the move made. */
const ROW = INPUTS + TRAITS + 2;
/** A side has half of the 30,000 ticks that end a point. */
const MOST_DECISIONS = 15_000;

class Recorder {
  readonly #rows = new Int16Array(MOST_DECISIONS * ROW);
  #used = 0;

  add({ inputs, traits, allowed }: Features, move: number): void {
    const rows = this.#rows;
    let at = this.#used;
    for (let index = 0; index < INPUTS; index++) rows[at++] = inputs[index];
    for (let index = 0; index < TRAITS; index++) rows[at++] = traits[index];
    rows[at++] = allowed;
    rows[at++] = move;
    this.#used = at;
  }

  take(): Int16Array {
    const rows = this.#rows.slice(0, this.#used);
    this.#used = 0;
    return rows;
  }
}

const rules = process.argv[2] as Rules;
const recorders = { west: new Recorder(), east: new Recorder() };
const fixed: Record<string, Team> = { ...teams, ...PRACTICE };
/** Each argument after the rules is ID=SHARE: an opponent, and its share of the decisions. */
const shares = new Map(
  process.argv.slice(3).map((argument) => {
    const [id, share] = argument.split('=');
    const known = ['self', 'past', ...Object.keys(fixed)];
    if (known.includes(id) && Number(share) > 0) return [id, Number(share)];
    console.error(`An opponent is ID=SHARE, not ${argument}. The ids are: ${known.join(', ')}.`);
    return process.exit(2);
  }),
);
const decisionsAgainst = new Map([...shares.keys()].map((id) => [id, 0]));

function exploring(scorer: Scorer, recorder?: Recorder): Team {
  return {
    name: 'Champion',
    create: (setup) =>
      createPlayers(setup, (features) => {
        const move = sample(scorer(features), 1, setup.random());
        recorder?.add(features, move);
        return move;
      }),
  };
}

/** The opponent that is furthest behind its share. */
function nextOpponent(): string {
  const progress = (id: string) => (decisionsAgainst.get(id) ?? 0) / (shares.get(id) ?? 1);
  return [...shares.keys()].reduce((one, other) => (progress(other) < progress(one) ? other : one));
}

function answer({ weights, pastWeights, decisions, played }: Request): void {
  const scorer = createScorer(Int16Array.from(weights));
  const past = exploring(createScorer(Int16Array.from(pastWeights)));
  const episodes: Episode[] = [];
  const chunks: Int16Array[] = [];
  let point = played;
  for (let total = 0; total < decisions; point++) {
    const opponent = nextOpponent();
    const side: Side = point % 2 === 0 ? 'west' : 'east';
    const learning = opponent === 'self' ? [side, otherSide(side)] : [side];
    const teamOn = (end: Side) =>
      learning.includes(end) ? exploring(scorer, recorders[end]) : (fixed[opponent] ?? past);
    const result = playGame({
      west: teamOn('west'),
      east: teamOn('east'),
      rules,
      kickerFollows: rules === 'tcl' && point % 9 === 0,
      seed: point % FIRST_REPORT_SEED,
      points: 1,
    });
    if (result.fault) throw new Error(`${result[result.fault.side].name}: ${result.fault.message}`);
    for (const end of learning) {
      const rows = recorders[end].take();
      const count = rows.length / ROW;
      chunks.push(rows);
      episodes.push({ opponent, decisions: count, reward: result[end].score - result[otherSide(end)].score });
      decisionsAgainst.set(opponent, (decisionsAgainst.get(opponent) ?? 0) + count);
      total += count;
    }
  }
  console.log(JSON.stringify({ episodes, played: point }));
  for (const rows of chunks) process.stdout.write(new Uint8Array(rows.buffer));
}

console.log(
  JSON.stringify({
    layers: LAYER_SIZES,
    moves: MOVES,
    traits: TRAITS,
    traitTable: [...TRAIT_TABLE],
    inputScale: VALUE_SCALE,
    weightScale: WEIGHT_SCALE,
  }),
);
for await (const line of createInterface({ input: process.stdin })) answer(JSON.parse(line));
