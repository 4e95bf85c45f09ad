import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { faultsOf } from '../../game/result.ts';
import { otherSide, SIDES, type Side } from '../../game/team.ts';
import type { GameRow } from '../../league/routes.ts';
import { figure } from '../../terminal/wording.ts';
import { Toggle } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { FAULT_WORDS } from '../watch/words.ts';
import { gamePage, openGame } from './address.ts';
import { live, ownTeam, role, summary } from './live.ts';
import { Loading, Section } from './parts.tsx';
import { ago, shortTime } from './times.ts';

function Remarks({ game: { rated, ending, at } }: { game: GameRow }) {
  return (
    <small class="row faint remarks">
      {!rated && <span class="chip">challenge</span>}
      {ending !== 'points' && <span class="chip warm">{ending}</span>}
      <span title={shortTime(at)}>{ago(at, summary.value?.now ?? at)}</span>
    </small>
  );
}

function NeutralGame({ game }: { game: GameRow }) {
  const [west, east] = SIDES.map((side) => (
    <bdi key={side} class={game.winner === side ? 'winner' : ''} title={game[side].alias}>
      {game[side].name}
    </bdi>
  ));
  return (
    <a class="game neutral" href={gamePage(game.id)}>
      {west} <b class="result">{`${game.score.west}–${game.score.east}`}</b> {east}
      <Remarks game={game} />
    </a>
  );
}

export function TeamGame({ game, alias }: { game: GameRow; alias: string }) {
  const side: Side = game.west.alias === alias ? 'west' : 'east';
  const opponent = game[otherSide(side)];
  const outcome = game.winner === null ? 'Drew' : game.winner === side ? 'Won' : 'Lost';
  const hasWords = role.value === 'instructor' || ownTeam.value?.alias === alias;
  return (
    <a class="game" href={gamePage(game.id)}>
      <b class={`result ${outcome.toLowerCase()}`}>
        {`${outcome} ${game.score[side]}–${game.score[otherSide(side)]}`}
      </b>
      <span class="opponent">
        <small class="faint">{`v${game[side].version} against`}</small>{' '}
        <bdi title={opponent.alias}>{opponent.name}</bdi>
      </span>
      <Remarks game={game} />
      <Icon name="play" />
      {faultsOf(game)
        .filter((fault) => fault.side === side)
        .map(({ kind, tick, message }) => (
          <samp
            key={tick}
          >{`At tick ${figure(tick)}, ${FAULT_WORDS[kind]}${hasWords ? `: ${message}` : ''}`}</samp>
        ))}
    </a>
  );
}

/** With an alias, as that team saw them. */
export function GameList({ games, alias }: { games: readonly GameRow[]; alias?: string }) {
  const list = useRef<HTMLOListElement>(null);
  const shown = useRef(games);
  // New games would take the one that is being pointed at, or watched, off the list.
  const isInUse =
    openGame.value ||
    list.current?.querySelector(
      matchMedia('(hover: hover)').matches ? ':hover, :focus-visible' : ':focus-visible',
    );
  if (!isInUse) shown.current = games;
  if (shown.current.length === 0) return <p class="faint">None yet.</p>;
  return (
    <ol ref={list} class="bare-list games">
      {shown.current.map((game) => (
        <li key={game.id}>{alias ? <TeamGame game={game} alias={alias} /> : <NeutralGame game={game} />}</li>
      ))}
    </ol>
  );
}

function GamePages({ alias, outcome }: { alias: string; outcome?: 'lost' }) {
  /** For each page that has been turned, the id of its last game. */
  const turned = useSignal<readonly number[]>([]);
  const before = turned.value.at(-1);
  const reply = live('GET /api/teams/:alias/games', { at: alias, query: { before, outcome } }).reply.value;
  const last = reply?.more ? reply.games.at(-1) : undefined;
  // A button that is disabled outright would lose the focus.
  const turner = (label: string, to: readonly number[] | undefined) => (
    <button
      type="button"
      class="button"
      aria-disabled={!to}
      onClick={() => {
        turned.value = to ?? turned.value;
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      {(last || before) && (
        <div class="row tools pages">
          {turner('Newer', before ? turned.value.slice(0, -1) : undefined)}
          <span class="faint">{`Page ${turned.value.length + 1}`}</span>
          {turner('Older', last && [...turned.value, last.id])}
        </div>
      )}
      {reply ? <GameList key={before} games={reply.games} alias={alias} /> : <Loading />}
    </>
  );
}

export function TeamGames({ alias }: { alias: string }) {
  const onlyLosses = useSignal(false);
  const outcome = onlyLosses.value ? 'lost' : undefined;
  return (
    <Section title="Games" tools={<Toggle choice={onlyLosses}>Losses only</Toggle>}>
      <GamePages key={outcome} alias={alias} outcome={outcome} />
    </Section>
  );
}
