// A turn, from start to finish: look, let a network score the actions, check the best by search, and draw one.
import type { Players, Rules, Setup } from 'gridsoccer';
import { distance } from 'gridsoccer/kit';
import type { Position } from './features.ts';
import { xOf, yOf } from './frozen/grid.ts';
import { sample } from './frozen/sampling.ts';
import { ACTIONS, createObserver } from './observer.ts';
import { trainedPolicies } from './policy.ts';
import { createRotation } from './rotation.ts';
import { createSearch } from './search.ts';

/** Training draws actions at 1. Play is steadier, but still hard to foresee and never caught in a loop. */
const TEMPERATURES: Record<Rules, number> = { tcl: 0.3, classic: 0.8 };
/** A player searches if it is within so many steps of the ball, and this sure of where the ball is. */
const SEARCH_REACH = 4;
const LEAST_CERTAINTY = 0.7;
/** It tries so many of the best actions, and none whose score is this far below the best. */
const MOST_TRIED = 4;
const WIDEST_GAP = 6;
/** What a playout's reward adds to an action's score. */
const REWARD_WEIGHT = 70;

export function createPlayers(setup: Setup): Players {
  const observer = createObserver(setup);
  const rotation = createRotation(trainedPolicies(setup.rules), setup.random);
  // Under classic the rivals' squares are guesses, and playouts from them do more harm than good.
  const search = setup.rules === 'tcl' ? createSearch(setup) : undefined;
  const scores = new Float64Array(ACTIONS.length);

  function checkDoubtfulActions(position: Position): void {
    const { me, squad, ball, certainty } = position;
    if (!search || certainty < LEAST_CERTAINTY || distance(squad[me], ball) > SEARCH_REACH) return;
    const least = Math.max(...scores) - WIDEST_GAP;
    const doubtful = [...scores.keys()].filter((action) => scores[action] >= least);
    const state = doubtful.length > 1 && search.stateOf(position);
    if (!state) return;
    const tried = doubtful.sort((one, other) => scores[other] - scores[one]).slice(0, MOST_TRIED);
    for (const action of scores.keys()) {
      if (tried.includes(action))
        scores[action] += REWARD_WEIGHT * search.playOut(rotation.current, state, position.stillFor, action);
      else scores[action] = -Infinity;
    }
  }

  function drawBeliefs({ rivals }: Position): void {
    const squares: { x: number; y: number; weight: number }[] = [];
    observer.tracker.forEachBall((cell, weight) => squares.push({ x: xOf(cell), y: yOf(cell), weight }));
    setup.draw.heat(squares, 'yellow');
    for (const rival of rivals) setup.draw.square(rival, 'red');
  }

  return {
    act(view) {
      const position = observer.look(view);
      rotation.current(position.around, observer.isMirrored(), scores);
      checkDoubtfulActions(position);
      const action = sample(scores, TEMPERATURES[setup.rules], setup.random());
      if (setup.draw.active) drawBeliefs(position);
      observer.note(action);
      return ACTIONS[action];
    },
    pointWon: () => rotation.record(1),
    pointLost: () => rotation.record(-1),
  };
}
