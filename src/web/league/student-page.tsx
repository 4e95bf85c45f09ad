import type { OwnPage } from '../../league/routes.ts';
import { Notice } from '../ui/notice.tsx';
import { Challenges } from './challenges.tsx';
import { TeamGames } from './game-list.tsx';
import { live, summary } from './live.ts';
import { Losses } from './losses.tsx';
import { DeadlineTile, Section, useTitle } from './parts.tsx';
import { RatingHistory } from './rating-history.tsx';
import { StandingTiles, TeamHeading } from './team-page.tsx';
import { Upload } from './upload.tsx';
import { Versions } from './versions.tsx';

function publicNameNote({ name, alias, ownName, isRenamed }: OwnPage): string {
  if (isRenamed) return `The instructor named this team. Its alias is ${alias}.`;
  if (!ownName) return 'Classmates will see this alias, and the name that your code gives the team.';
  if (ownName === name) return `Classmates see only this name and the alias ${alias}.`;
  return `Classmates see this alias, since “${ownName}” might identify somebody.`;
}

function FirstSteps() {
  return (
    <Section title="Your first team">
      <p>
        <code>gridsoccer new mine.py</code> writes one that already plays. Upload it, and it is on the ladder
        as soon as it has been checked.
      </p>
      <p class="faint">
        You risk nothing by trying more: a refused upload replaces nothing, and you can go back to any
        version.
      </p>
    </Section>
  );
}

export function StudentPage({ own }: { own: OwnPage }) {
  useTitle('My team');
  const { alias, members, deadline, extension, isDisqualified, isCaught, version } = own;
  const history = live('GET /api/teams/:alias', { at: alias }).reply.value?.history;
  const isClosed = deadline && (summary.value?.now ?? 0) > deadline.at;
  return (
    <>
      <TeamHeading team={own}>
        <bdi>{members.map(({ name }) => name).join(', ')}</bdi> · {publicNameNote(own)}
      </TeamHeading>
      {isDisqualified && (
        <Notice title="This team is disqualified, and plays no games. Ask your instructor." />
      )}
      {isCaught && (
        <Notice
          title={`Version ${version} broke rule 99 in one of its games, and has left the ladder. Upload another, or go back to an earlier one.`}
        />
      )}
      {isClosed && <Notice title="Your deadline has passed. Only your instructor can extend it." />}
      <dl class="tiles">
        <StandingTiles alias={alias} />
        <DeadlineTile
          deadline={deadline}
          label={extension && extension.at === deadline?.at ? 'Extended deadline' : 'Deadline'}
        />
      </dl>
      <div class="columns even">
        <div class="stack">
          <Upload own={own} />
          {version && <Versions own={own} />}
          {version && <Challenges own={own} />}
          {version && <Losses key={version} version={version} name={own.ownName ?? own.name} />}
        </div>
        {version ? (
          <div class="stack">
            <RatingHistory history={history ?? []} alias={alias} />
            <TeamGames alias={alias} />{' '}
          </div>
        ) : (
          <FirstSteps />
        )}
      </div>
    </>
  );
}
