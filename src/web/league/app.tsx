import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../ui/button.tsx';
import { Masthead } from '../ui/masthead.tsx';
import { Notice } from '../ui/notice.tsx';
import { queryIn } from '../watch/view-state.ts';
import { LADDER_PAGE, OWN_PAGE, openGame, page, restorePlace } from './address.ts';
import { GamePage } from './game-page.tsx';
import { InstructorsPage } from './instructor-page.tsx';
import { LadderPage } from './ladder-page.tsx';
import { key, signOut, staySignedIn, staysSignedIn, wasRefused } from './link.ts';
import { isCutOff, ownTeam, role } from './live.ts';
import { NewLinkDialog } from './new-link.tsx';
import { Loading, Section } from './parts.tsx';
import { StudentPage } from './student-page.tsx';
import { TeamPage } from './team-page.tsx';

function PrivatePage() {
  if (wasRefused.value)
    return (
      <Notice title="This link does not work. It may have been cut short, or replaced: ask your instructor for yours." />
    );
  if (!key.value)
    return (
      <Section title="Your link is your sign-in">
        <p>Open the secret link that your instructor sent you. There is no password.</p>
      </Section>
    );
  if (role.value === 'instructor') return <InstructorsPage />;
  return ownTeam.value ? <StudentPage own={ownTeam.value} /> : <Loading />;
}

function SignedIn() {
  return (
    <footer class="row wrap tools signed-in">
      <span class="faint">
        Signed in as <bdi>{ownTeam.value?.student ?? 'the instructor'}</bdi>
      </span>
      <label class="row tools">
        <input
          type="checkbox"
          checked={staysSignedIn.value}
          onChange={({ currentTarget }) => staySignedIn(currentTarget.checked)}
        />
        Stay signed in on this device
      </label>
      <Button label="Sign out" onClick={signOut} />
    </footer>
  );
}

export function LeagueApp() {
  const [shown, game] = [page.value, openGame.value];
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (!isFirst.current) restorePlace();
    isFirst.current = false;
  }, [shown, game]);
  const team = queryIn(shown).get('team');
  const tab = (address: string, label: string) => (
    <a href={address} aria-current={shown === address && !game ? 'page' : undefined}>
      {label}
    </a>
  );
  return (
    <>
      <Masthead product="league">
        <nav class="row tabs">
          {tab(LADDER_PAGE, 'Ladder')}
          {tab(OWN_PAGE, role.value === 'instructor' ? 'Instructor' : 'My team')}
        </nav>
        <span class="spacer" />
      </Masthead>
      <main class="stack league" tabIndex={-1} hidden={game !== undefined}>
        {team && <TeamPage key={team} alias={team} />}
        {shown === LADDER_PAGE && <LadderPage />}
        {shown === OWN_PAGE && <PrivatePage key={key.value} />}
        {shown === OWN_PAGE && (ownTeam.value || role.value === 'instructor') && <SignedIn />}
      </main>
      {game && (
        <main class="stack" tabIndex={-1}>
          <GamePage query={game} />
        </main>
      )}
      <div class="cut-off" role="status">
        {isCutOff.value && 'The league cannot be reached, so this may be out of date. Trying again…'}
      </div>
      <NewLinkDialog />
    </>
  );
}
