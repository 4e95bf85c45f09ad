// Runs one team by itself, speaking the line protocol, so that the judge can measure it alone.

import { ACTIONS } from '../../game/directions.ts';
import type { NamedDriver } from '../../game/driver.ts';
import { TeamFault } from '../../game/fault.ts';
import type { Hook } from '../../game/match.ts';
import { Notebook } from '../../game/notebook.ts';
import { MARKER, type TeamCode } from '../../pack/team-code.ts';
import { createDriver } from '../../runtime/drivers.ts';
import { PackedSenses } from '../../runtime/packed-senses.ts';
import { PROFILE } from '../../runtime/profile.ts';
import { readGameLine, TEAM_ANSWER } from '../../runtime/program/protocol.ts';
import { ProfiledTeam } from '../../runtime/script/profiled-team.ts';
import { tooBig } from '../limits.ts';
import { Batch } from './batch.ts';
import { holdsMoreThan, liveMb } from './memory.ts';

const BATCH_REQUESTS = ['batch', 'games', 'calls', 'end'];

/** Returns the handler of the judge's lines. The first of them holds the team. */
export function serveOneTeam(memoryMb: number, send: (line: string) => void): (line: string) => void {
  const senses = new PackedSenses();
  let code: TeamCode;
  let batch: Batch | undefined;
  let driver: NamedDriver;
  let notebook: Notebook | undefined;
  let profile: { readonly team?: ProfiledTeam; heldMb: number } | undefined;

  function addToProfile(hook: string): void {
    if (!profile) return;
    profile.heldMb = Math.max(profile.heldMb, liveMb());
    if (hook !== 'gameOver') return;
    const report = { functions: profile.team?.times(), heldMb: profile.heldMb };
    send(`${MARKER}${PROFILE} ${JSON.stringify(report)}`);
  }

  function answer([request, ...words]: string[]): string {
    if (BATCH_REQUESTS.includes(request)) {
      batch ??= new Batch(code, memoryMb);
      return batch.answer(request, words.join(' '));
    }
    const numbers = words.map(Number);
    if (request === 'name') return TEAM_ANSWER + JSON.stringify(driver.teamInfo());
    if (request === 'act') {
      profile?.team?.beginCall();
      senses.set(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
      return ACTIONS[driver.act()];
    }
    if (request === 'game') {
      const { briefing, recording } = readGameLine([request, ...words]);
      notebook = recording ? new Notebook() : undefined;
      driver.create(briefing, senses, notebook);
    } else if (request === PROFILE) {
      profile = { team: code.kind === 'script' ? new ProfiledTeam(code) : undefined, heldMb: 0 };
      driver = profile.team?.driver ?? driver;
    } else if (request !== 'hello') {
      profile?.team?.beginCall();
      driver.hook(request as Hook);
      addToProfile(request);
    }
    return 'ok';
  }

  function judgedAnswer(line: string): string {
    try {
      const given = answer(line.split(' '));
      if (holdsMoreThan(memoryMb)) throw new TeamFault(tooBig({ memoryMb }));
      return given;
    } catch (error) {
      if (!(error instanceof TeamFault)) throw error;
      return `fault ${JSON.stringify(error.failure)}`;
    }
  }

  return (line) => {
    if (line.startsWith('team ')) {
      code = JSON.parse(line.slice('team '.length));
      driver = createDriver(code, memoryMb);
      return;
    }
    const given = judgedAnswer(line);
    const page = notebook?.turnPage();
    for (const text of page?.log ?? []) send(`${MARKER}log ${JSON.stringify(text)}`);
    for (const mark of page?.marks ?? []) send(`${MARKER}draw ${JSON.stringify(mark)}`);
    send(MARKER + given);
  };
}
