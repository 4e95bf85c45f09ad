import type { OwnPage } from '../../league/routes.ts';
import { count } from '../../terminal/wording.ts';
import { useAction } from './action.tsx';
import { call } from './calls.ts';
import { ladder } from './live.ts';
import { marginOf, ratingText, Section } from './parts.tsx';
import { shortTime } from './times.ts';

export function Versions({ own }: { own: OwnPage }) {
  const { run, report } = useAction('The version was not changed');
  const standing = ladder.value?.standings.find(({ alias }) => alias === own.alias);
  const play = (version: number) =>
    run(async () => void (await call('POST /api/me/version', { body: { version } })));
  return (
    <Section title="Versions">
      <ol class="bare-list versions">
        {own.versions.map(({ number, name, at, isActive, rating: stored }) => {
          const rating = standing?.version === number ? standing : stored;
          return (
            <li key={number} class="row">
              <b>{`v${number}`}</b>
              <span class="spacer">
                <bdi>{name}</bdi>
                <small class="faint">{shortTime(at)}</small>
              </span>
              {rating && (
                <span class="rating">
                  <b>{ratingText(rating.rating)}</b>
                  <small class="faint">{`${marginOf(rating)}, ${count(rating.games, 'game')}`}</small>
                </span>
              )}
              <button
                type="button"
                class="button"
                aria-label={`Play version ${number}`}
                aria-pressed={isActive}
                onClick={() => isActive || play(number)}
              >
                {isActive ? 'Playing' : 'Play this'}
              </button>
            </li>
          );
        })}
      </ol>
      {report}
    </Section>
  );
}
