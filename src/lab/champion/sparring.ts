// Teams of plain styles that the champion is measured against, and never trained against.
import type { Action, Players, Setup, Team } from 'gridsoccer';
import { adjacentBall, ballTracker, distance, step } from 'gridsoccer/kit';
import * as habits from '../../teams/rungs/habits.ts';
import type { Scene } from '../../teams/rungs/scene.ts';
import { play as blockers } from '../../teams/rungs/stoppers.ts';
import { play as passers } from '../../teams/rungs/strikers.ts';

const { chaserOf, hasShot, openLane, opponentsOf, rankFromNorth, strike, takePost } = habits;

type Style = (scene: Scene) => Action;
/** Where a player stands while another chases the ball. */
type Post = (scene: Scene, chaser: number) => [x: number, y: number];

/** One chases and the rest take their posts. Whoever has a shot takes it, but for a chaser who picks a lane. */
const chasing =
  (post: Post, { picksLane = false } = {}): Style =>
  (scene) => {
    const chaser = chaserOf(scene);
    if (picksLane && scene.me === chaser) return strike(scene, openLane(scene));
    if (hasShot(scene)) return 'KICK';
    return scene.me === chaser ? strike(scene) : takePost(scene, ...post(scene, chaser));
  };

/** Three markers, where the three kicks of an opponent would land. */
const markers = chasing((scene, chaser) => {
  const lane = rankFromNorth(scene, chaser) - 1;
  return [scene.ball.x + 11, scene.ball.y + lane * Math.floor(scene.field.height / 4)];
});

/** They stand in file along the field, and send the ball up from rung to rung. */
const ladder = chasing(({ me, ball, squad, field }, chaser) => {
  const ahead = squad.filter(({ x }, player) => player !== chaser && x * 4 + player < squad[me].x * 4 + me);
  const [back, aside] = [[-9, 10, 16][ahead.length], [1, 3, -2][ahead.length]];
  return [ball.x + back, ball.y + (ball.y < field.height / 2 ? aside : -aside)];
});

/** All four hunt in a diamond, so that somebody is always first to a loose ball. */
const swarm = chasing((scene, chaser) => {
  const lane = rankFromNorth(scene, chaser) - 1;
  return [scene.ball.x + (lane === 0 ? 12 : 6), scene.ball.y + 5 * lane];
});

/** Three never leave their own quarter of the field, and one goes hunting alone. */
const bunker = chasing((scene, chaser) => {
  const { ball, field } = scene;
  const lane = rankFromNorth(scene, chaser) - 1;
  return [Math.max(ball.x + (lane === 0 ? 14 : 9), field.width - (lane === 0 ? 12 : 20)), ball.y + 6 * lane];
});

const supporting = chasing((scene, chaser) => {
  const lane = rankFromNorth(scene, chaser) - 1;
  return [scene.ball.x + (lane === 0 ? 13 : 10), scene.ball.y + 6 * lane];
});

/** One walks the ball up the field. Nobody catches it from behind, so it kicks only at goal or when it is met. */
function dribblers(scene: Scene): Action {
  const { view, ball, field } = scene;
  const beside = adjacentBall(view);
  if (!beside || !hasShot(scene)) return supporting(scene);
  const isMet = opponentsOf(scene).some(
    (opponent) => opponent.x < ball.x && distance(opponent, step(ball, beside)) <= 3,
  );
  const fearsAmbush = !view.opponents && scene.random() < 0.6;
  return isMet || fearsAmbush || ball.x <= field.kickDistance ? 'KICK' : beside;
}

/** A goalie who stays deep, and two markers. */
const inGoalOrMarking: Post = (scene, chaser) => {
  const { me, ball, squad } = scene;
  const columns = squad.map(({ x }, player) => (player === chaser ? -1 : x));
  const goalie = columns.indexOf(Math.max(...columns));
  if (me === goalie) return [ball.x + 20, ball.y];
  return [ball.x + 10, ball.y + (rankFromNorth(scene, chaser, goalie) === 0 ? -5 : 5)];
};

/** They mark while the ball is in dispute, and break down both wings once it is theirs. */
const onTheWings: Post = (scene, chaser) => {
  const { ball, squad, field } = scene;
  // With no opponent in sight, a chaser within five steps is taken to be first.
  const theirGap = Math.min(6, ...opponentsOf(scene).map((opponent) => distance(opponent, ball)));
  const isOurs = distance(squad[chaser], ball) < theirGap;
  const lane = rankFromNorth(scene, chaser) - 1;
  return [ball.x + (isOurs && lane !== 0 ? -8 : 11), ball.y + lane * Math.floor(field.height / 4)];
};

/** Each keeps its own band of rows, in a flat line behind the ball. */
const inZones: Post = (scene, chaser) => {
  const { ball, field } = scene;
  const band = ((rankFromNorth(scene, chaser) + 0.5) * field.height) / 3;
  return [ball.x + 11, band + (2 * ball.y - field.height) / 3];
};

const [keepers, wingers, zones] = [inGoalOrMarking, onTheWings, inZones].map((post) =>
  chasing(post, { picksLane: true }),
);

/** Keeps the players informed of each other, and of the ball by the kit's tracker, which is rougher than the rungs'. */
function playersOf(setup: Setup, style: Style): Players {
  const { field, random } = setup;
  const tracker = ballTracker(setup);
  const squad = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const belief = { x: 0, y: 0 };
  return {
    act(view) {
      const me = view.player - 1;
      squad[me] = { x: view.x, y: view.y };
      // Each guess is drawn at random, so steady it, unless the ball is in sight or has clearly moved.
      const guess = tracker.locate(view);
      const trust = adjacentBall(view) || distance(guess, belief) > 4 ? 1 : 0.5;
      belief.x += trust * (guess.x - belief.x);
      belief.y += trust * (guess.y - belief.y);
      const ball = { x: Math.round(belief.x), y: Math.round(belief.y) };
      return style({ view, me, field, ball, squad, random });
    },
  };
}

const teamsOf = (styles: Record<string, Style>): Record<string, Team> =>
  Object.fromEntries(
    Object.entries(styles).map(([name, style]) => [
      name,
      { name, create: (setup) => playersOf(setup, style) },
    ]),
  );

/** They stay a fair test for as long as no choice is made by their results. */
export const SPARRING = teamsOf({
  markers,
  passers,
  ladder,
  swarm,
  bunker,
  blockers,
  dribblers,
  keepers,
  wingers,
  zones,
});
