import type { LeagueRoutes, LeagueSummary, RosterChange } from '../../league/routes.ts';
import { count, figure } from '../../terminal/wording.ts';
import { download } from '../studio/download.ts';
import { Button } from '../ui/button.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { useAction } from './action.tsx';
import { call, callForText } from './calls.ts';
import { ClassList } from './class-list.tsx';
import { STATE_WORDS } from './ladder-page.tsx';
import { live, summary } from './live.ts';
import { replaceLink } from './new-link.tsx';
import { DeadlineTile, Loading, Section, Tile, useTitle } from './parts.tsx';
import { Setting, TimeSetting } from './setting.tsx';

const change = (body: LeagueRoutes['POST /api/instructor/settings']['body']) =>
  call('POST /api/instructor/settings', { body });

function LeagueSettings({ league, isPaused }: { league: LeagueSummary; isPaused: boolean }) {
  const { run, report } = useAction('That did not work');
  const switchPause = () =>
    run(async () => {
      await change({ isPaused: !isPaused });
      return isPaused ? 'The games go on.' : 'The games are paused. Students can still upload.';
    });
  const backUp = () =>
    run(async () => `The copy is in ${(await call('POST /api/instructor/backup')).folder}`);
  return (
    <Section title="The league">
      <Setting label="Title" value={league.title} save={(title) => change({ title: title ?? undefined })} />
      <TimeSetting
        label="Deadline"
        time={league.deadline}
        hint="Only uploads that arrive by then count."
        save={(deadline) => change({ deadline })}
      />
      <div class="row wrap tools">
        <Button
          icon={isPaused ? 'play' : 'pause'}
          label={isPaused ? 'Resume the games' : 'Pause the games'}
          onClick={switchPause}
        />
        <Button icon="copy" label="Make a backup" onClick={backUp} />
      </div>
      {report}
    </Section>
  );
}

function describeChange({ added, removed, warnings }: RosterChange): string {
  const listed = (names: readonly string[]) => names.join('; ') || 'nobody';
  return [`Added: ${listed(added)}.`, `Removed: ${listed(removed)}.`, ...warnings].join('\n');
}

function RosterAndLinks() {
  const { run, report } = useAction('That did not work');
  const update = ([file]: File[]) =>
    run(async () =>
      describeChange(await call('POST /api/instructor/roster', { query: { name: file.name }, body: file })),
    );
  const saveLinks = () =>
    run(async () => void download('links.csv', await callForText('GET /api/instructor/links.csv')));
  return (
    <Section title="Roster and links">
      <div class="row apart tools choice">
        <span class="faint">
          Students who stay keep their links. Any who are removed come back with the next roster that has
          them.
        </span>
        <FileButton label="Update the roster" takes="file" onPick={update} />
      </div>
      <div class="row apart tools choice">
        <span class="faint">Each student's secret link, for a mail merge.</span>
        <Button icon="download" label="Save the links" onClick={saveLinks} />
      </div>
      <div class="row apart tools choice">
        <span class="faint">If yours has leaked. A student's is under Manage.</span>
        <Button icon="link" label="Replace my link" onClick={() => run(() => replaceLink())} />
      </div>
      {report}
    </Section>
  );
}

export function InstructorsPage() {
  useTitle('Instructor');
  const [league, view] = [summary.value, live('GET /api/instructor').reply.value];
  if (!league || !view) return <Loading />;
  const { teams, isPaused } = view;
  const [state, reason] = STATE_WORDS[league.state];
  const students = teams.flatMap(({ members }) => members).length;
  return (
    <>
      <header class="heading">
        <h2 dir="auto">{league.title}</h2>
        <p class="faint">This page shows students' names, so project the ladder instead.</p>
      </header>
      <dl class="tiles">
        <Tile label="Teams in" figure={`${teams.filter(({ version }) => version).length} of ${teams.length}`}>
          {count(students, 'student')}
        </Tile>
        <Tile label="Games" figure={figure(league.games)} />
        <Tile label="State" figure={state}>
          {reason}
        </Tile>
        <DeadlineTile label="Deadline" deadline={league.deadline} />
      </dl>
      <div class="columns even">
        <LeagueSettings league={league} isPaused={isPaused} />
        <RosterAndLinks />
      </div>
      <ClassList teams={teams} />
    </>
  );
}
