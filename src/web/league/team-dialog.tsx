import type { InstructorPage, LeagueRoutes } from '../../league/routes.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useAction } from './action.tsx';
import { call } from './calls.ts';
import { replaceLink } from './new-link.tsx';
import { Setting, TimeSetting } from './setting.tsx';
import { UploadResult } from './upload.tsx';

export type ManagedTeam = InstructorPage['teams'][number];

export const membersOf = ({ members }: ManagedTeam): string => members.map(({ name }) => name).join(', ');

export const isNameWithheld = ({ ownName, name, isRenamed }: ManagedTeam): boolean =>
  !isRenamed && ownName !== null && ownName !== name;

export function TeamDialog({ team, onClose }: { team: ManagedTeam; onClose(): void }) {
  const { alias, name, ownName, isRenamed, extension, members, lastUpload } = team;
  const isOut = team.isDisqualified || team.isCaught;
  const { run, report } = useAction('Nothing was changed');
  const change = (body: LeagueRoutes['POST /api/instructor/teams/:alias']['body']) =>
    call('POST /api/instructor/teams/:alias', { at: alias, body });
  const switchStatus = () =>
    run(async () => {
      await change({ isDisqualified: !isOut });
      return isOut ? 'The team is reinstated.' : 'The team is disqualified.';
    });
  return (
    <Dialog title={membersOf(team)} onClose={onClose}>
      {lastUpload && <UploadResult upload={lastUpload} />}
      <Setting
        label="Public name"
        value={isNameWithheld(team) ? (ownName ?? name) : name}
        hint={
          isNameWithheld(team)
            ? 'This name is withheld, as it might identify somebody. Save publishes it.'
            : ''
        }
        clearing={isRenamed ? 'Use its own name' : undefined}
        save={(name) => change({ name })}
      />
      <TimeSetting
        label="Extension"
        time={extension}
        hint="It must end after the deadline."
        save={(extension) => change({ extension })}
      />
      {members.map((member) => (
        <div key={member.id} class="row apart tools choice">
          <span>
            <bdi>{member.name}</bdi> <bdi class="faint">{member.id}</bdi>
          </span>
          <Button icon="link" label="Replace link" onClick={() => run(() => replaceLink(member))} />
        </div>
      ))}
      <div class="row apart tools choice">
        <span class="faint">
          A team that is disqualified or breaks rule 99 leaves the ladder. You can reinstate it.
        </span>
        <Button label={isOut ? 'Reinstate' : 'Disqualify'} onClick={switchStatus} />
      </div>
      {report}
    </Dialog>
  );
}
