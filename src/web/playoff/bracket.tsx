import type { Finalist, PlayoffMatch } from '../../formats/playoff.ts';
import type { Presentation } from './presentation.ts';

/** More would be too small to read from the back of a room, so a larger bracket is shown a part at a time. */
const MOST_ROUNDS = 4;

export const HOW_DECIDED: Readonly<Record<PlayoffMatch['decidedBy'], string>> = {
  bye: 'with a bye',
  violation: 'as its opponent broke rule 99',
  games: 'on games won',
  points: 'on points',
  seed: 'as the higher seed',
};

export function TeamName({ team, presentation }: { team: Finalist; presentation: Presentation }) {
  const id = presentation.idToShow(team);
  return (
    <span class="name" style={{ '--letters': team.name.length }}>
      <bdi>{team.name}</bdi>
      {id && <bdi class="id faint">{id}</bdi>}
    </span>
  );
}

function Match({ presentation, round, row }: { presentation: Presentation; round: number; row: number }) {
  const { rounds } = presentation.show;
  const match = rounds[round].matches[row];
  const games = presentation.gamesKnownOf(match);
  const isDecided = presentation.isDecided(match);
  const lines = [0, 1].map((place) => {
    const team = match.teams.at(place);
    const isKnown = round === 0 || presentation.isDecided(rounds[round - 1].matches[2 * row + place]);
    if (!team || !isKnown)
      return (
        <div key={place} class="row line faint">
          <span class="seed" />
          {team ? '\u00a0' : 'bye'}
        </div>
      );
    // A long match shows the games won, for lack of room.
    const cells =
      match.games.length > 4 && games.length > 0
        ? [games.filter(({ winner }) => winner === place).length]
        : games.map(({ score }) => score[place]);
    return (
      <div
        key={place}
        class={`row line ${isDecided ? (team.id === match.winner.id ? 'through' : 'out') : ''}`}
      >
        <span class="seed faint">{team.seed}</span>
        <TeamName team={team} presentation={presentation} />
        {cells.map((cell, leg) => (
          <span key={leg} class="cell">
            {cell}
          </span>
        ))}
      </div>
    );
  });
  return (
    <div class="match card" aria-current={presentation.current.value?.match === match ? 'step' : undefined}>
      {lines}
    </div>
  );
}

export function Bracket({ presentation }: { presentation: Presentation }) {
  const { rounds } = presentation.show;
  const focus = presentation.games[Math.max(presentation.revealed.value - 1, 0)];
  const count = Math.min(rounds.length, MOST_ROUNDS);
  const first = Math.min(focus.round, rounds.length - count);
  const part = focus.row >> (first + count - 1 - focus.round);
  return (
    <div class="bracket" style={{ '--rounds': count, '--rows': 2 ** (count - 1) }}>
      {rounds.slice(first, first + count).map(({ name }, column) => {
        const rows = 2 ** (count - 1 - column);
        return (
          <section key={name} aria-label={name}>
            <h2 class="faint">{name}</h2>
            {Array.from({ length: rows }, (_, row) => (
              <div key={row} class="slot">
                <Match presentation={presentation} round={first + column} row={part * rows + row} />
              </div>
            ))}
          </section>
        );
      })}
    </div>
  );
}
