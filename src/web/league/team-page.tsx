import type { ComponentChildren } from 'preact';
import type { PublicTeam } from '../../league/routes.ts';
import { count } from '../../terminal/wording.ts';
import { Notice } from '../ui/notice.tsx';
import { Challenges } from './challenges.tsx';
import { TeamGames } from './game-list.tsx';
import { ladder, live, ownTeam } from './live.ts';
import { Crest, intervalText, Loading, ratingText, Tile, useTitle } from './parts.tsx';
import { RatingHistory } from './rating-history.tsx';
import { recordOf, rowsOf } from './standings.tsx';

export function TeamHeading({ team, children }: { team: PublicTeam; children: ComponentChildren }) {
  return (
    <header class="row heading">
      <Crest team={team} />
      <div>
        <h2>
          <bdi>{team.name}</bdi>
        </h2>
        <p class="faint">{children}</p>
      </div>
    </header>
  );
}

export function StandingTiles({ alias }: { alias: string }) {
  const table = ladder.value;
  if (!table) return null;
  const row = rowsOf(table).find((each) => each.alias === alias);
  if (!row)
    return (
      <Tile label="Rank" figure="None">
        Not on the ladder
      </Tile>
    );
  return (
    <>
      <Tile label="Rank" figure={String(row.rank ?? 'None')}>
        {row.rank ? `of ${count(table.standings.length, 'team')}` : 'A built-in landmark'}
      </Tile>
      <Tile label="Rating" figure={ratingText(row.rating)}>
        {`${intervalText(row)} `}
        {row.isPlacing && <span class="chip warm">placing</span>}
      </Tile>
      <Tile label="Won–drawn–lost" figure={recordOf(row)}>
        {`${count(row.games, 'rated game')}${row.rank ? ` by v${row.version}` : ''}`}
      </Tile>
    </>
  );
}

export function TeamPage({ alias }: { alias: string }) {
  const { reply, refusal } = live('GET /api/teams/:alias', { at: alias });
  const [team, own] = [reply.value, ownTeam.value];
  useTitle(team?.name);
  if (refusal.value) return <Notice title="Cannot show this team" detail={refusal.value} />;
  if (!team) return <Loading />;
  return (
    <>
      <TeamHeading team={team}>{team.name !== alias && alias}</TeamHeading>
      <dl class="tiles">
        <StandingTiles alias={alias} />
      </dl>
      <div class="columns even">
        <div class="stack">
          <RatingHistory history={team.history} alias={alias} />
          {own?.version && own.alias !== alias && team.standing && <Challenges own={own} opponent={team} />}
        </div>
        <TeamGames alias={alias} />
      </div>
    </>
  );
}
