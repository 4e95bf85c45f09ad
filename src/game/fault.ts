// What a team did wrong, as a record, and the one function that puts it into words.
import { Code } from './directions.ts';
import type { Side } from './team.ts';
import { printable, printableLines, shorten, showValue } from './text.ts';

export const FAULT_KINDS = ['crash', 'invalid-action', 'timeout', 'memory', 'violation'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export const LIMIT_NAMES = ['turnMs', 'loadMs', 'averageMs', 'memoryMb'] as const;

/** What a game's folder may hold, with the team's own files. */
export const FOLDER_LIMIT = { mb: 50, files: 2000 } as const;

export interface PassedLimit {
  readonly name: (typeof LIMIT_NAMES)[number];
  readonly value: number;
  /** Set if it was shorter than usual, because of the team's earlier timeouts. */
  readonly cutShort?: true;
}

/** As much as is known of a place in a team's code. */
export interface SourcePlace {
  /** Its path from the top of the team's folder. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** In WebAssembly, and in a Tcl proc that was made as the team ran. */
  readonly function?: string;
  /** Such a proc has no line in a file. */
  readonly lineInFunction?: number;
}

/** What went wrong in one call to a team. */
export interface Failure extends SourcePlace {
  readonly kind: FaultKind;
  readonly limit?: PassedLimit;
  /** Which of our own findings it is. With neither this nor a limit, the team threw or reported an error. */
  readonly cause?: FailureCause;
  /** The call that was too slow, or was wrongly answered. */
  readonly call?: string;
  /** The class of the error, such as `TypeError`. */
  readonly error?: string;
  /** What the team or its runtime said: the text of the error, or the wrong answer. */
  readonly words?: string;
  /** The rule behind the error, as a clause. */
  readonly note?: string;
  /** What the author probably meant, as a sentence. */
  readonly hint?: string;
  /** Innermost first. For a wrong answer that was made on another line, the `return` that gave it. */
  readonly callers?: readonly SourcePlace[];
  /** The classes that could be the team, when it does not load for that. */
  readonly choices?: readonly string[];
}

export interface Fault extends Omit<Failure, 'choices'> {
  readonly side: Side;
  /** The number of ticks played before the fault. */
  readonly tick: number;
  /** The other fields in words, for people to read. */
  readonly message: string;
}

const MOST_CALLERS = 3;
const MOST_CHOICES = 20;
const LONGEST_MESSAGE = 2000;
const LONGEST_THROWN = 1000;
const LONGEST_DETAIL = 300;

const answered = ({ call, words }: Failure) => `${call ? `${call} ` : ''}answered ${words}`;
const MOVES = 'N, NE, E, SE, S, SW, W, NW';

const CAUSES = {
  'not-an-action': (failure: Failure) => `${answered(failure)}, but an action is ${MOVES}, KICK or STAY`,
  'not-a-tcl-action': (failure: Failure) => `${answered(failure)}, but an action is ${MOVES}, KICK or PLAYER`,
  'not-an-action-code': (failure: Failure) =>
    `${answered(failure)}, but an action is a number from 0 to ${Code.Stay}`,
  'not-ok': ({ words, call }: Failure) => `answered ${words} to ${call}, not ok`,
  'unasked-answer': ({ words }: Failure) => `answered ${words} when nothing was asked`,
  'no-default-export': () =>
    'TypeError: the file must `export default` a team: an object with a name and a create function',
  'no-players': ({ words }: Failure) => `create() must return an object with an act method, not ${words}`,
  'no-team-class': () => 'the file must define a subclass of gridsoccer.Team',
  'several-team-classes': ({ words }: Failure) => `the file must define one team, and it has ${words}`,
  'no-act-method': ({ words }: Failure) => `${words} needs a method act(self, view)`,
  'no-player-proc': ({ words }: Failure) => `the team has no proc ${words}`,
  'act-signature': () => 'act must take five 32-bit integers and return one',
  'memory-refused': ({ limit }: Failure) => `asked for more than ${limit?.value} MB of memory`,
  'memory-at-start': ({ limit }: Failure) => `asked for more than ${limit?.value} MB of memory to start with`,
  'too-much-written': () =>
    `wrote more than a game's folder holds: ${FOLDER_LIMIT.mb} MB in ${FOLDER_LIMIT.files} files, its own included`,
  'starts-games': () => 'a team that is being judged cannot start games of its own',
  'uncaught-exception': () => 'threw an exception that nothing caught',
  unreadable: () => 'threw something that cannot be read',
  'process-ended': ({ words }: Failure) => `its process ${words}`,
  trespass: ({ words }: Failure) => `reached for ${words} (rule 99)`,
};
export type FailureCause = keyof typeof CAUSES;
export const FAULT_CAUSES = Object.keys(CAUSES) as [FailureCause, ...FailureCause[]];

function describeLimit({ name, value, cutShort }: PassedLimit, call: string | undefined): string {
  if (name === 'memoryMb') return `used more than ${value} MB of memory`;
  if (name === 'averageMs') return `turns took more than ${value} ms on average`;
  const why = cutShort ? ' (cut short after its earlier timeouts)' : '';
  return `${name === 'loadMs' ? 'loading' : call} took more than ${value} ms${why}`;
}

function describeReason(failure: Failure): string {
  const { cause, limit, call, error, words } = failure;
  if (cause) return CAUSES[cause](failure);
  return limit ? describeLimit(limit, call) : [error, words].filter(Boolean).join(': ');
}

/** Such as `mine.ts:12:5`. Empty if the file is not known. */
export function describePlace({ file, line, column, function: name, lineInFunction }: SourcePlace): string {
  if (lineInFunction) return `${file} (line ${lineInFunction} of proc ${name})`;
  return [file, line, column].filter(Boolean).join(':');
}

export function describeFailure(failure: Failure): string {
  const { function: name, lineInFunction, note, hint, callers = [] } = failure;
  const place = describePlace(failure);
  const link = failure.kind === 'invalid-action' ? 'returned at' : 'called from';
  const parts = [
    place && `${place}: `,
    describeReason(failure),
    name && !lineInFunction && `, in ${name}`,
    note && ` (${note})`,
    hint && `. ${hint}`,
    ...callers.map((caller) => `\n  ${link} ${describePlace(caller) || caller.function}`),
  ];
  return shorten(parts.filter(Boolean).join(''), LONGEST_MESSAGE);
}

/** The order of `storedFaultSchema`, so that one fault is the same text however its game was played. */
const FIELD_ORDER =
  'limit file line column function lineInFunction cause call error words note hint callers'.split(' ');

function tidyField(field: string, value: unknown): unknown {
  if (field === 'choices' && Array.isArray(value))
    return value.slice(0, MOST_CHOICES).map((name) => tidyField('choice', name));
  if (Array.isArray(value)) return value.length > 0 ? value.slice(0, MOST_CALLERS).map(tidy) : undefined;
  // A script's stack is only on its way to becoming places.
  if (typeof value !== 'string' || field === 'stack') return value;
  return field === 'words'
    ? printableLines(shorten(value, LONGEST_MESSAGE))
    : printable(shorten(value, LONGEST_DETAIL));
}

/** A copy whose texts are bounded and printable, with its fields in order and none undefined. */
function tidy<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields)
    .sort(([one], [other]) => FIELD_ORDER.indexOf(one) - FIELD_ORDER.indexOf(other))
    .map(([field, value]) => [field, tidyField(field, value)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The fault as results hold it: its texts bounded and printable, and its message made from them. */
export function faultOf(record: Omit<Fault, 'message'>): Fault {
  const { side, kind, tick, ...details } = tidy({ ...record, message: undefined, choices: undefined });
  return Object.assign({ side, kind, tick, message: describeFailure({ kind, ...details }) }, details);
}

/** What a script threw. JavaScript writes an error as its class, a colon and its text. */
export function failureOfThrown(thrown: unknown): Failure {
  const text = showValue(thrown).slice(0, LONGEST_THROWN);
  const [, error, words = text] = (typeof thrown === 'object' && /^(\w{1,100}): (.+)$/s.exec(text)) || [];
  return { kind: 'crash', error, words };
}

/** Thrown by a driver whose team has failed. Any other error is ours, and never becomes a result. */
export class TeamFault extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    const record = tidy(failure);
    super(describeFailure(record));
    this.failure = record;
  }
}
