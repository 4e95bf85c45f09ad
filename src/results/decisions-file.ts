// Reads the text of the decisions file. The instructor types in it, so each mistake names its line.
import { HOLD_KINDS, type HoldKind } from '../common/errors.ts';
import { type Deadline, deadlineIn } from '../files/deadline.ts';
import { DURATION_WANTED, parseDuration } from '../files/times.ts';
import { parseYaml, type YamlField } from '../files/yaml.ts';
import { printableLines } from '../game/text.ts';

export const DECISIONS_VERSION = 1;
export const DECISIONS_NAME = 'the decisions file';
/** The lines that a run adds, to say what a decision is about. */
const STAMPS = ['held', 'upload'];
const KEYS = ['use', 'accept', 'mark', 'excuse', 'extend', 'late', 'comment', 'showName', ...STAMPS];
const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const MARK = new RegExp(`^${NUMBER}(?: *(?:/|of|out of) *${NUMBER})?$`);

export interface GivenMark {
  readonly marks: number;
  /** Set if it was written as 15 of 20. */
  readonly outOf?: number;
  /** As `file:line`. */
  readonly place: string;
}

/** A new deadline, some milliseconds more, or no deadline at all. */
export type Extension = Deadline | number | 'unlimited';

/** It has only the fields that were filled in. */
export interface Decision {
  readonly use?: string;
  /** The holds that it settles, and no others. */
  readonly accept?: readonly HoldKind[];
  readonly mark?: GivenMark;
  readonly excuse?: boolean;
  readonly extend?: Extension;
  /** How late the work was, in milliseconds after the rubric's deadline. */
  readonly late?: number;
  readonly comment?: string;
  /** A team's name that may be published. */
  readonly showName?: string;
}

/** What is written under one key: a student's id, several with commas between, or an entry's id. */
export interface DecisionBlock {
  readonly field: YamlField;
  readonly lines: readonly YamlField[];
  readonly decision: Decision;
  /** Which upload it was written about. */
  readonly upload?: string;
}

export type DecisionKey = keyof Decision;

const yesOrNo = (typed: string) =>
  /^(yes|true)$/i.test(typed) ? true : /^(no|false)$/i.test(typed) ? false : undefined;

function markIn(field: YamlField): GivenMark {
  return field.parsed('a number such as 7.5, or 15 of 20', (typed) => {
    const [, marks, outOf] = MARK.exec(typed) ?? [];
    if (!marks || Number(outOf) === 0) return undefined;
    return { marks: Number(marks), outOf: outOf ? Number(outOf) : undefined, place: field.place };
  });
}

function holdsIn(typed: string): HoldKind[] | undefined {
  const kinds = typed.split(',').map((word) => HOLD_KINDS.find((kind) => kind === word.trim().toLowerCase()));
  return kinds.every((kind) => kind !== undefined) ? kinds : undefined;
}

/** A yes answers the hold that the instructor was shown, which the block's `held` line names. */
function acceptanceIn(field: YamlField, lines: readonly YamlField[]): HoldKind[] {
  const shown = lines.find(({ name, isEmpty }) => name === 'held' && !isEmpty);
  return field.parsed('yes, no, or the holds that it settles, such as copy', (typed) => {
    const answer = yesOrNo(typed);
    if (answer === undefined) return holdsIn(typed);
    return answer && shown ? shown.parsed('a hold, such as copy', holdsIn) : [];
  });
}

function extensionIn(field: YamlField): Extension {
  return field.parsed(`yes, a new deadline, or ${DURATION_WANTED}`, (typed) => {
    if (/^\d{4}-/.test(typed)) return deadlineIn(field);
    const answer = yesOrNo(typed);
    return answer === undefined ? parseDuration(typed) : answer ? 'unlimited' : 0;
  });
}

function wordsIn(field: YamlField, text: string): string {
  const isCutShort = /^[^"'\n] +#/.test(text.slice(field.span[1] - 1));
  if (isCutShort && field.name === 'comment')
    throw field.mistake('all after the # would be left out of this comment. Put the comment in "quotes".');
  return field.parsed('some text, in "quotes" if it starts with a sign', printableLines);
}

function decisionIn(block: YamlField, lines: readonly YamlField[], text: string): Decision {
  const readers: Record<DecisionKey, (field: YamlField) => unknown> = {
    use: (field) => wordsIn(field, text),
    accept: (field) => acceptanceIn(field, lines),
    mark: markIn,
    excuse: (field) => field.parsed('yes or no', yesOrNo),
    extend: extensionIn,
    late: (field) =>
      field.parsed(`no, or ${DURATION_WANTED}`, (typed) =>
        yesOrNo(typed) === false ? 0 : parseDuration(typed),
      ),
    comment: (field) => wordsIn(field, text),
    showName: (field) => wordsIn(field, text),
  };
  const decision: Decision = Object.fromEntries(
    lines
      .filter(({ name, isEmpty }) => !STAMPS.includes(name) && !isEmpty)
      .map((field) => [field.name, readers[field.name as DecisionKey](field)]),
  );
  if (decision.mark && decision.excuse)
    throw block.mistake(`${block.name} has a mark and is excused. Keep one of the two.`);
  return decision;
}

function blockIn(field: YamlField, text: string): DecisionBlock {
  // Each block is given a line of its own, which says which upload it is about.
  if (field.isShared) throw field.mistake(`write out the lines under ${field.name}, without & or *`);
  const lines = field.isEmpty ? [] : field.fieldsInOrder('indented lines such as mark: 15', KEYS);
  const upload = lines.find(({ name, isEmpty }) => name === 'upload' && !isEmpty);
  return {
    field,
    lines,
    decision: decisionIn(field, lines, text),
    upload: upload?.parsed('the code of an upload, or none', (typed) => typed.toLowerCase()),
  };
}

export function parseDecisions(text: string, path: string): DecisionBlock[] {
  const file = parseYaml(text, path, DECISIONS_NAME);
  const fields = file.isEmpty ? [] : file.fieldsInOrder("students' ids, each with indented lines under it");
  const version = fields.find(({ name }) => name === 'version');
  version?.parsed(
    `${DECISIONS_VERSION}, which is the newest that this gridsoccer reads`,
    (typed) => typed === String(DECISIONS_VERSION) || undefined,
  );
  const stray = fields.find(({ name, isMap }) => KEYS.includes(name) && !isMap);
  if (stray) throw stray.mistake(`indent ${stray.name} under the id of the student whom it is for`);
  return fields.filter((field) => field !== version).map((field) => blockIn(field, text));
}
