// What the league's pages share.
import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { DeadlineView, LeagueRating, PublicTeam } from '../../league/routes.ts';
import { teamPage } from './address.ts';
import { summary } from './live.ts';
import { fullTime, timeLeft } from './times.ts';

/** The tab's title, for as long as this is the last page to have been opened. */
export function useTitle(title: string | undefined): void {
  const whole = [title, summary.value?.title].filter(Boolean).join(' · ');
  useLayoutEffect(() => {
    const earlier = document.title;
    document.title = whole || earlier;
    return () => {
      document.title = earlier;
    };
  }, [whole]);
}

interface SectionProps {
  readonly title: string;
  /** Controls beside the title. */
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Section({ title, tools, children }: SectionProps) {
  return (
    <section class="card stack section" aria-label={title}>
      <header class="row wrap apart">
        <h2>{title}</h2>
        {tools && <div class="row wrap tools">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

export function Tile({
  label,
  figure,
  children,
}: {
  label: string;
  figure: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="card tile">
      <dt>{label}</dt>
      <dd>
        <b>{figure}</b>
        <span class="faint">{children}</span>
      </dd>
    </div>
  );
}

export function DeadlineTile({ deadline, label }: { deadline: DeadlineView | null; label: string }) {
  const now = summary.value?.now;
  return (
    <Tile label={label} figure={deadline && now ? timeLeft(deadline.at, now) : 'None'}>
      {deadline && fullTime(deadline.at)}
    </Tile>
  );
}

/** Its colours come from the alias, so they stay when the team is renamed. */
export function Crest({ team: { alias, name } }: { team: PublicTeam }) {
  const hash = [...alias].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65_521, 7);
  const initials = name.match(/(?<![\p{L}\p{M}\p{N}'’])[\p{L}\p{N}]/gu)?.slice(0, 2);
  return (
    <span
      class="crest"
      style={{ '--hue': hash % 360, '--slant': `${(hash % 7) * 30}deg` }}
      aria-hidden="true"
    >
      {initials?.join('').toUpperCase()}
    </span>
  );
}

/** Names need not be unique or even visible, so the alias goes with each. */
export function TeamLink({ team, children }: { team: PublicTeam; children?: ComponentChildren }) {
  return (
    <a class="row team-link" href={teamPage(team.alias)}>
      <Crest team={team} />
      <span>
        <bdi>{team.name}</bdi>
        <small class="faint">
          {team.name !== team.alias && `${team.alias} `}
          {children}
        </small>
      </span>
    </a>
  );
}

export const marginOf = ({ interval: [low, high] }: LeagueRating): string =>
  `±${Math.round((high - low) / 2)}`;

export const ratingText = (rating: number): string => String(Math.round(rating)).replace('-', '−');

export const intervalText = ({ interval }: LeagueRating): string => interval.map(ratingText).join(' to ');

export function SearchField({ label, words }: { label: string; words: Signal<string> }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={words.value}
      onInput={({ currentTarget }) => {
        words.value = currentTarget.value;
      }}
    />
  );
}

export const Loading = () => <p class="faint loading">Loading…</p>;
