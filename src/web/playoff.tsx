// The page of a playoff, for a projector. Its address holds how many games are revealed, as in #shown=3.
import { render } from 'preact';
import { type Finalist, PLAYOFF_ELEMENT, TIE_BREAK } from '../formats/playoff.ts';
import { Pitch } from './pitch/pitch.tsx';
import { Bracket, HOW_DECIDED, TeamName } from './playoff/bracket.tsx';
import { Controls, listenToPresenter } from './playoff/controls.tsx';
import { type BracketPlace, Presentation } from './playoff/presentation.ts';
import { keepAddress } from './ui/address-bar.ts';
import { restoreTheme } from './ui/theme.ts';
import type { Playhead } from './watch/playhead.ts';
import { Scoreboard } from './watch/scoreboard.tsx';
import { queryIn } from './watch/view-state.ts';
import './styles/playoff.css';

const presentation = new Presentation(
  JSON.parse(document.getElementById(PLAYOFF_ELEMENT)?.textContent ?? ''),
);
const { show, viewing, games, revealed, current } = presentation;

const gameName = ({ round, leg, match }: BracketPlace) =>
  `${show.rounds[round].name}, game ${leg + 1} of ${match.games.length}`;

const nameOf = (team: Finalist) => <TeamName team={team} presentation={presentation} />;

function Game({ playhead, place }: { playhead: Playhead; place: BracketPlace }) {
  const { match, leg } = place;
  const known = presentation.gamesKnownOf(match);
  const { west } = match.games[leg];
  const soFar = (count: (team: number) => number) => `${count(west)} – ${count(1 - west)}`;
  const won = soFar((team) => known.filter(({ winner }) => winner === team).length);
  const points = soFar((team) => known.reduce((total, { score }) => total + score[team], 0));
  const { fault } = playhead.playback.result;
  return (
    <main class="game">
      <Scoreboard playhead={playhead} turned={false} />
      <div class="stage">
        <Pitch viewing={viewing} playhead={playhead} />
      </div>
      <p class="news">
        {playhead.atEnd.value && fault
          ? `${playhead.playback.result[fault.side].name} forfeits: ${fault.message}`
          : `${gameName(place)}${leg > 0 ? ` · before it, games ${won} and points ${points}` : ''}`}
      </p>
    </main>
  );
}

function News() {
  const last = revealed.value > 0 ? games[revealed.value - 1].match : undefined;
  const decided = last && presentation.isDecided(last) ? last : undefined;
  if (decided && !current.value)
    return (
      <p class="news champion" role="status">
        {nameOf(decided.winner)} <small>wins the final {HOW_DECIDED[decided.decidedBy]}</small>
      </p>
    );
  const [a, b] = current.value?.match.teams ?? [];
  return (
    <p class="news" role="status">
      {decided && (
        <b>
          {nameOf(decided.winner)} goes through {HOW_DECIDED[decided.decidedBy]}.{' '}
        </b>
      )}
      Next: {nameOf(a)} v {nameOf(b)}, game {(current.value?.leg ?? 0) + 1}
    </p>
  );
}

function Playoff() {
  const [playhead, place] = [viewing.playhead.value, current.value];
  return (
    <>
      <header class="row apart">
        <h1>{show.title}</h1>
        <p class="faint">{TIE_BREAK}</p>
      </header>
      {playhead && place ? (
        <Game playhead={playhead} place={place} />
      ) : (
        <main>
          <Bracket presentation={presentation} />
          <News />
        </main>
      )}
      <Controls presentation={presentation} />
    </>
  );
}

const visit = () => presentation.goTo(Math.floor(Number(queryIn(location.hash).get('shown'))) || 0);
restoreTheme();
visit();
keepAddress(() => ({ hash: `#shown=${revealed.value}` }), visit);
listenToPresenter(presentation);
render(<Playoff />, document.body);
