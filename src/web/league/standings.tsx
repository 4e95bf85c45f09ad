import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LadderRow, LadderTable } from '../../league/routes.ts';
import { count, figure, percent } from '../../terminal/wording.ts';
import { Button } from '../ui/button.tsx';
import { isFound } from '../ui/search.ts';
import { teamPage } from './address.ts';
import { ownTeam } from './live.ts';
import { intervalText, marginOf, ratingText, SearchField, Section, TeamLink } from './parts.tsx';
import { scaleFor } from './scale.ts';

const SLIDE_MS = 600;

/** A built-in team has no rank. */
type Row = LadderRow & { readonly rank?: number };

export const rowsOf = ({ standings, landmarks }: LadderTable): Row[] =>
  [...standings, ...landmarks].sort((one, other) => other.rating - one.rating);

export const recordOf = ({ wins, draws, losses }: LadderRow): string =>
  [wins, draws, losses].map(figure).join('–');

/** Each team's rank when this tab first saw it. */
const firstRanks = new Map<string, number>();

function Movement({ alias, rank }: { alias: string; rank: number }) {
  const rise = (firstRanks.get(alias) ?? rank) - rank;
  if (!firstRanks.has(alias)) firstRanks.set(alias, rank);
  if (rise === 0) return null;
  const words = `${rise > 0 ? 'Up' : 'Down'} ${count(Math.abs(rise), 'place')} since you opened this page`;
  return (
    <small class={rise > 0 ? 'rise' : 'fall'} role="img" aria-label={words} title={words}>
      {`${rise > 0 ? '▲' : '▼'}${Math.abs(rise)}`}
    </small>
  );
}

/** Slides rows to their new places. Some browsers take the focus from a row that is moved, so it is given back. */
function useMovingRows(table: LadderTable) {
  const body = useRef<HTMLTableSectionElement>(null);
  const focused = body.current?.querySelector<HTMLElement>(':focus');
  const tops = new Map([...(body.current?.rows ?? [])].map((row) => [row, row.offsetTop]));
  useLayoutEffect(() => {
    focused?.focus({ preventScroll: true });
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const shifts = [...tops].map(([row, top]) => [row, top - row.offsetTop] as const);
    for (const [row, shift] of shifts)
      if (shift !== 0)
        row.animate({ translate: [`0 ${shift}px`, '0 0'] }, { duration: SLIDE_MS, easing: 'ease' });
  }, [table]);
  return body;
}

function StandingRow({ row, scale }: { row: Row; scale: ReturnType<typeof scaleFor> }) {
  const { alias, rank, rating, interval, isPlacing, version } = row;
  const isOwn = alias === ownTeam.value?.alias;
  const [low, high, middle] = [...interval, rating].map((each) => percent(scale.shareOf(each)));
  return (
    <tr class={rank ? (isPlacing ? 'placing' : '') : 'landmark'} aria-current={isOwn || undefined}>
      <td class="rank">
        {rank && <b data-rank={rank}>{rank}</b>}
        {rank && <Movement alias={alias} rank={rank} />}
      </td>
      <th scope="row">
        {rank ? (
          <TeamLink team={row}>
            {isPlacing ? (
              <span class="chip warm">{`v${version} placing`}</span>
            ) : (
              <span class="chip">{`v${version}`}</span>
            )}
          </TeamLink>
        ) : (
          <a href={teamPage(alias)}>
            {row.name} <span class="chip">built in</span>
          </a>
        )}
      </th>
      <td class="rating">
        <b>{ratingText(rating)}</b> <small class="faint">{marginOf(row)}</small>
      </td>
      <td class="spread" title={intervalText(row)}>
        <svg role="img" aria-label={intervalText(row)}>
          {scale.marks.map((mark) => {
            const x = percent(scale.shareOf(mark));
            return <line key={mark} class="mark" x1={x} x2={x} y2="100%" />;
          })}
          <line class="interval" x1={low} x2={high} y1="50%" y2="50%" />
          <circle cx={middle} cy="50%" r="4" />
        </svg>
      </td>
      <td class="record faint">{recordOf(row)}</td>
    </tr>
  );
}

/** A large class is hundreds of rows to scroll or tab through. */
const goTo = (selector: string) => () => {
  const link = document.querySelector<HTMLElement>(selector);
  link?.focus({ preventScroll: true });
  link?.scrollIntoView({ block: 'center' });
};

export function Standings({ table }: { table: LadderTable }) {
  const search = useSignal('');
  const body = useMovingRows(table);
  const rows = rowsOf(table);
  const scale = scaleFor(rows);
  const found = rows.filter(({ name, alias }) => isFound(`${name} ${alias}`, search.value));
  const tools = (
    <>
      {found.some(({ alias }) => alias === ownTeam.value?.alias) && (
        <Button label="Go to mine" look="quiet" onClick={goTo('.standings [aria-current] a')} />
      )}
      {table.standings.length > 0 && <Button label="Go to games" look="quiet" onClick={goTo('.games a')} />}
      <SearchField label="Find a team" words={search} />
    </>
  );
  return (
    <Section title="Standings" tools={tools}>
      {table.standings.length === 0 && (
        <p class="faint">No team has been uploaded yet. Yours could be first.</p>
      )}
      <table class="standings">
        <thead>
          <tr>
            <th class="rank">Rank</th>
            <th>Team</th>
            <th class="rating">Rating</th>
            <th class="spread">
              <svg role="img" aria-label="95% interval">
                {scale.marks.map((mark) => (
                  <text key={mark} x={percent(scale.shareOf(mark))} y="70%">
                    {ratingText(mark)}
                  </text>
                ))}
              </svg>
            </th>
            <th class="record">
              <abbr title="Won, drawn and lost by this version">W–D–L</abbr>
            </th>
          </tr>
        </thead>
        <tbody ref={body}>
          {found.map((row) => (
            <StandingRow key={row.alias} row={row} scale={scale} />
          ))}
        </tbody>
      </table>
      {search.value && found.length === 0 && <p class="faint">No team has that name or alias.</p>}
    </Section>
  );
}
