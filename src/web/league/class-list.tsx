import { useSignal } from '@preact/signals';
import { Button, CopyButton, Toggle } from '../ui/button.tsx';
import { isFound } from '../ui/search.ts';
import { SearchField, Section, TeamLink } from './parts.tsx';
import { isNameWithheld, type ManagedTeam, membersOf, TeamDialog } from './team-dialog.tsx';
import { shortTime } from './times.ts';
import { isLate } from './upload.tsx';

function Status({ team }: { team: ManagedTeam }) {
  const { version, lastUpload, extension, isDisqualified, isCaught } = team;
  return (
    <>
      {version && <span class="chip good">{`v${version}`}</span>}
      {!lastUpload && <span class="chip warm">no upload</span>}
      {lastUpload?.state === 'checking' && <span class="chip">being checked</span>}
      {lastUpload?.state === 'refused' && <span class="chip bad">last upload refused</span>}
      {lastUpload && isLate(lastUpload, team) && <span class="chip bad">last upload late</span>}
      {isDisqualified && <span class="chip bad">disqualified</span>}
      {isCaught && <span class="chip bad">broke rule 99</span>}
      {isNameWithheld(team) && <span class="chip">name withheld</span>}
      {extension && <span class="chip">{`until ${shortTime(extension.at)}`}</span>}
      {lastUpload && <small class="faint">{`Uploaded ${shortTime(lastUpload.at)}`}</small>}
    </>
  );
}

const searchedText = ({ name, alias, ownName, group, members }: ManagedTeam) =>
  [name, alias, ownName, group, ...members.flatMap(({ id, name }) => [id, name])].join(' ');

export function ClassList({ teams }: { teams: readonly ManagedTeam[] }) {
  const search = useSignal('');
  const onlyMissing = useSignal(false);
  const managed = useSignal<string | undefined>(undefined);
  const manage = (alias?: string) => () => {
    managed.value = alias;
  };
  const open = teams.find(({ alias }) => alias === managed.value);
  const found = teams.filter(
    (team) => !(onlyMissing.value && team.version) && isFound(searchedText(team), search.value),
  );
  const names = () => found.flatMap(({ members }) => members.map(({ name }) => name)).join('\n');
  const tools = (
    <>
      <Toggle
        choice={onlyMissing}
      >{`No team yet (${teams.filter(({ version }) => !version).length})`}</Toggle>
      <CopyButton icon="copy" label="Copy these names" look="quiet" text={names} />
      <SearchField label="Find a student or team" words={search} />
    </>
  );
  return (
    <Section title="The class" tools={tools}>
      <ul class="bare-list class-list">
        {found.map((team) => (
          <li key={team.alias}>
            <div>
              <bdi>{membersOf(team)}</bdi>
              <small class="faint">
                <bdi>{team.group ?? team.members[0]?.id}</bdi>
              </small>
            </div>
            <TeamLink team={team} />
            <div class="status">
              <Status team={team} />
            </div>
            <Button label="Manage" onClick={manage(team.alias)} />
          </li>
        ))}
      </ul>
      {found.length === 0 && <p class="faint">Nobody.</p>}
      {open && <TeamDialog team={open} onClose={manage()} />}
    </Section>
  );
}
