import type { LeagueState } from '../../league/routes.ts';
import { count, describeRules } from '../../terminal/wording.ts';
import { openGame } from './address.ts';
import { FeaturedGame } from './featured-game.tsx';
import { GameList } from './game-list.tsx';
import { ladder, summary } from './live.ts';
import { Loading, Section, useTitle } from './parts.tsx';
import { Standings } from './standings.tsx';
import { fullTime, timeLeft } from './times.ts';

export const STATE_WORDS: Readonly<Record<LeagueState, readonly [state: string, reason: string]>> = {
  playing: ['Live', 'Games are being played'],
  resting: ['Resting', 'Ratings are settled until the next upload'],
  paused: ['Paused', 'The instructor has paused the games'],
};

export function LadderPage() {
  useTitle('Ladder');
  const [league, table] = [summary.value, ladder.value];
  if (!league || !table) return <Loading />;
  const { title, state, games, deadline, now, featured, recent } = league;
  const [stateName, reason] = STATE_WORDS[state];
  return (
    <>
      <header class="row wrap apart heading hero">
        <div>
          <h2 dir="auto">{title}</h2>
          <p>{`${count(table.standings.length, 'team')} · ${count(games, 'game')} · ${describeRules(league)}`}</p>
        </div>
        <dl class="row wrap">
          <div>
            <dt class={`state ${state}`}>{stateName}</dt>
            <dd>{reason}</dd>
          </div>
          {deadline && (
            <div>
              <dt>{timeLeft(deadline.at, now)}</dt>
              <dd>{`Deadline: ${fullTime(deadline.at)}`}</dd>
            </div>
          )}
        </dl>
      </header>
      <div class="columns">
        <Standings table={table} />
        <div class="stack">
          {featured && !openGame.value && <FeaturedGame featured={featured} />}
          <Section title="Recent games">
            <GameList games={recent} />
          </Section>
          <Section title="Reading the ladder">
            <p class="faint">
              The bar is the 95% interval of a rating: where two overlap, the order may yet change. A version
              is <span class="chip warm">placing</span> until it has played enough games. Built-in teams are
              landmarks, and take no rank. The Cows stand at 1500, and a lead of 400 is odds of ten to one.
            </p>
          </Section>
        </div>
      </div>
    </>
  );
}
