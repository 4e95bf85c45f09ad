// Adds to the text of the decisions file. It is edited as text, so that all that the instructor typed stays as it is.
import type { DecisionSubject } from '../entries/decision.ts';
import { writeOutput } from '../files/output.ts';
import { printable, shorten } from '../game/text.ts';
import { type Awaiting, asYaml, describeSettlements, keysAmong } from './awaiting.ts';
import { Decisions, isAboutUpload, uploadFor, uploadOf, withoutPlaces } from './decisions.ts';
import { DECISIONS_VERSION, type DecisionBlock } from './decisions-file.ts';

const LONGEST_REASON = 400;

const HEADER = `# Your decisions. Fill in a line, and run the same command again. This file is private.
# Under a student's id, or a group's ids with commas between, indent any of these:
#   use: mine.py       which file is the team, or the path from here to one that you mended
#   accept: yes        let it play in spite of the hold that is shown
#   mark: 15 of 20     give this mark
#   excuse: yes        give no mark
#   extend: 2 days     or a new deadline, as in 2027-03-05 23:59 UTC, or yes for no penalty
#   late: 3 hours      how late it was, or no
#   comment: "Text"    for the student's feedback
#   showName: Rovers   let a tournament publish this name of their team
# gridsoccer adds the held and upload lines. They say which hold and which files you decided on.
version: ${DECISIONS_VERSION}
`;

interface TextEdit {
  readonly span: readonly [number, number];
  readonly text: string;
}

/** A file that holds U+FFFD is refused as badly encoded. */
const remark = (text: string) => `# ${printable(text).replaceAll('\ufffd', '?')}`;

const remarksOn = (held: Awaiting) => [
  remark(`Held: ${shorten(held.reason.replace(/\s+/g, ' '), LONGEST_REASON)}`),
  remark(`Choices: ${describeSettlements(held)}`),
];

const blankKeysFor = ({ settlements }: Awaiting) =>
  [...new Set(settlements.map(([key]) => key)), 'comment'].filter((key) => key !== 'upload');

function newBlock(held: Awaiting, key: string): string {
  const names = held.students?.map(({ name }) => name).join(' & ');
  const lines = [
    ...remarksOn(held),
    ...blankKeysFor(held).map((each) => `${each}:`),
    ...(held.acceptable ? [`held: ${held.acceptable}`] : []),
    `upload: ${uploadOf(held)}`,
  ];
  return `\n${asYaml(key)}:${names ? ` ${remark(names)}` : ''}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** Notes which hold and upload a block is about, and why its entry is held if that is new. */
function editsTo(
  block: DecisionBlock,
  subject: DecisionSubject,
  held: Awaiting | undefined,
  text: string,
): TextEdit[] {
  const { field, lines, decision } = block;
  if (lines.length === 0) return [];
  const upload = uploadFor(block, subject);
  const [start] = lines[0].span;
  const added: string[] = [];
  const replaced: TextEdit[] = [];
  function stamp(key: string, value: string): void {
    const span = lines.find(({ name }) => name === key)?.span;
    if (span) replaced.push({ span, text: `${key}: ${value}${text[span[1]] === '#' ? ' ' : ''}` });
    else added.push(`${key}: ${value}`);
  }
  // Until something is decided on them, the block follows the newest hold and upload.
  if (held?.acceptable && !decision.accept) stamp('held', held.acceptable);
  if (block.upload === undefined || (block.upload !== upload && !isAboutUpload(decision)))
    stamp('upload', upload);
  if (held && !field.isInBraces && !text.slice(...field.span).includes(remarksOn(held)[0])) {
    const lacking = blankKeysFor(held).filter((key) => !lines.some(({ name }) => name === key));
    added.unshift(...remarksOn(held), ...lacking.map((key) => `${key}:`));
  }
  const separator = field.isInBraces ? ', ' : `\n${text.slice(text.lastIndexOf('\n', start) + 1, start)}`;
  const insertion: TextEdit = { span: [start, start], text: added.map((line) => line + separator).join('') };
  return [insertion, ...replaced.sort((a, b) => a.span[0] - b.span[0])];
}

/** The file's text, with a block to fill in for each held entry that has none. */
export function withOutline(
  decisions: Decisions,
  subjects: readonly DecisionSubject[],
  awaiting: readonly Awaiting[],
): string {
  const { text } = decisions;
  const keyOf = keysAmong(subjects);
  const heldByKey = new Map(awaiting.map((held) => [keyOf(held).toLowerCase(), held]));
  const edits = [...decisions.subjectsByBlock(subjects)].flatMap(([block, found]) => {
    const key = block.field.name.toLowerCase();
    const held = heldByKey.get(key);
    heldByKey.delete(key);
    return found.length === 1 ? editsTo(block, found[0], held, text) : [];
  });
  const blocks = [...heldByKey.values()].map((held) => newBlock(held, keyOf(held)));
  const opening = text.trim() === '' ? HEADER : blocks.length > 0 && !text.endsWith('\n') ? '\n' : '';
  edits.push({ span: [text.length, text.length], text: opening + blocks.join('') });

  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const pieces = edits.map(
    ({ span: [start], text: added }, index) =>
      text.slice(edits[index - 1]?.span[1] ?? 0, start) + added.replaceAll('\n', lineEnd),
  );
  return pieces.join('');
}

/** False where the file's layout, such as braces round all of it, does not take more lines. */
function saysTheSame(decisions: Decisions, text: string): boolean {
  const said = ({ blocks }: Decisions) =>
    withoutPlaces(
      blocks.slice(0, decisions.blocks.length).map(({ field, decision }) => [field.name, decision]),
    );
  try {
    return said(new Decisions(decisions.path, text)) === said(decisions);
  } catch {
    return false;
  }
}

/** Returns warnings. It reads the file anew, as the instructor may have saved it while the entries were loaded. */
export function writeOutline(
  path: string,
  subjects: readonly DecisionSubject[],
  awaiting: readonly Awaiting[],
): string[] {
  const decisions = Decisions.read(path);
  const text = withOutline(decisions, subjects, awaiting);
  if (text === decisions.text) return [];
  if (!saysTheSame(decisions, text))
    return [
      `nothing can be added to ${path} as it is laid out, so a new upload may go unnoticed. Start each id on a line of its own, at the margin.`,
    ];
  writeOutput(path, text, { mode: 0o600 });
  return [];
}
