import type { OwnPage, PublicTeam } from '../../league/routes.ts';
import { useAction } from './action.tsx';
import { call } from './calls.ts';
import { TeamGame } from './game-list.tsx';
import { ladder, summary } from './live.ts';
import { Section } from './parts.tsx';
import { rowsOf } from './standings.tsx';

const MOST_LISTED = 8;

/** Against one opponent if it is given, and otherwise against a choice of all. */
export function Challenges({ own, opponent }: { own: OwnPage; opponent?: PublicTeam }) {
  const { run, report } = useAction('The challenge was not made');
  const others = ladder.value ? rowsOf(ladder.value).filter(({ alias }) => alias !== own.alias) : [];
  const made = own.challenges.filter((each) => !opponent || each.opponent.alias === opponent.alias);
  const waiting = summary.value?.state === 'paused' ? 'Paused' : 'Playing…';

  function challenge(event: SubmitEvent) {
    event.preventDefault();
    const alias = opponent?.alias ?? String(new FormData(event.target as HTMLFormElement).get('alias'));
    run(async () => void (await call('POST /api/me/challenges', { body: { alias } })));
  }

  return (
    <Section title="Challenges">
      <p class="faint">A challenge is one game, and changes no rating.</p>
      <form class="row tools" onSubmit={challenge}>
        {!opponent && (
          <select name="alias" aria-label="Opponent" required>
            <option value="">Choose a team</option>
            {/* By name, so that the choices stay in place while ratings move. */}
            {others
              .sort((one, other) => one.name.localeCompare(other.name))
              .map(({ alias, name }) => (
                <option key={alias} value={alias}>
                  {name === alias ? name : `${name} (${alias})`}
                </option>
              ))}
          </select>
        )}
        <button type="submit" class="button primary">
          {opponent ? 'Challenge this team' : 'Challenge'}
        </button>
      </form>
      {report}
      <ol class="bare-list games" aria-live="polite">
        {made.slice(0, MOST_LISTED).map(({ id, game, opponent: { name } }) => (
          <li key={id}>
            {game ? (
              <TeamGame game={game} alias={own.alias} />
            ) : (
              <span class="game">
                <b class="result">{waiting}</b> <bdi class="opponent">{name}</bdi>
              </span>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
