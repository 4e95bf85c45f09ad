// All that the public is told of why a team failed. No word of it comes from the team.
import type { HoldKind, LoadFailure } from '../common/errors.ts';
import { type Fault, type FaultKind, faultOf } from '../game/fault.ts';

const FAULTS: Readonly<Record<FaultKind, string>> = {
  crash: 'its code failed with an error',
  'invalid-action': 'it gave an answer that is not an action',
  timeout: 'it took too long',
  memory: 'it used too much memory',
  violation: 'it reached for what is not its own (rule 99)',
};

const REJECTIONS: Readonly<Record<LoadFailure['kind'], string>> = {
  ...FAULTS,
  crash: 'its code does not compile, or fails as it loads',
  'no-team': 'no team was found in what was handed in',
  'several-teams': 'several of its files define a team',
  unreadable: 'one of its files cannot be read',
  encoding: 'one of its files is not in UTF-8',
  'too-large': 'it is larger than a team may be',
  archive: 'what was handed in cannot be unpacked',
  link: 'it is a link',
  'foreign-file': 'it uses a file that is not its own',
  'built-in-import': 'it imports the built-in teams',
  'missing-program': "the organiser's machine lacks a program that it needs",
};

/** A doubt about whose work it is stays private. */
const HOLDS: Readonly<Partial<Record<HoldKind, string>>> = {
  'several-teams': 'it holds more than one team',
  'unopened-archive': 'what was handed in could not be unpacked here',
  'large-files': 'it is larger than a team may be',
  'missing-program': REJECTIONS['missing-program'],
  'missing-package': "the organiser's machine lacks a package that it needs",
  notebook: 'no team could be taken from its notebook',
};

export const publicHold = (kind: HoldKind): string =>
  `${HOLDS[kind] ?? 'it needs a look from the organiser'}. It plays once that is settled.`;

export function publicFault({ side, kind, tick, limit }: Fault): Fault {
  if (!limit) return faultOf({ side, kind, tick, words: FAULTS[kind] });
  const { name, value, cutShort } = limit;
  return faultOf({ side, kind, tick, limit: { name, value, ...(cutShort && { cutShort }) }, call: 'a call' });
}

export const publicRejection = (failure: LoadFailure | undefined): string =>
  `${REJECTIONS[failure?.kind ?? 'no-team']}. The organiser has the full message.`;
