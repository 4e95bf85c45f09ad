// The file for a Moodle assignment's "Upload grading worksheet".
import { html } from '../../common/html.ts';
import type { Roster } from '../../entries/downloads/roster.ts';
import { squashed } from '../../entries/downloads/students.ts';
import { csvOfColumns } from '../../files/csv.ts';
import { GRADEBOOKS } from '../../results/folder.ts';
import { commentOn } from './comment.ts';
import { type CourseSystem, type ImportRow, isExportOf } from './plan.ts';

const ENGLISH = ['Identifier', 'Grade', 'Last modified (grade)', 'Feedback comments'];
const UNCONFIRMED =
  "a download does not say whether its numbers are students' or groups', and Moodle would give a group's mark to the student with that number. Give the grading worksheet as --roster.";

/** Moodle looks for these titles in the language of the session. Undefined for English, or if any is not known. */
function translatedTitles(roster: Roster | undefined): string[] | undefined {
  if (!roster?.worksheet) return undefined;
  const { identifier, grade, modified, comments } = roster.worksheet;
  const titles = [identifier, grade, modified, comments].map((at) => roster.header[at ?? -1]);
  const isEnglish = squashed(titles[1] ?? '') === 'grade' && squashed(titles[0]) === 'identifier';
  return isEnglish || !titles[1] || !titles[2] ? undefined : titles.map((title, at) => title ?? ENGLISH[at]);
}

export const MOODLE: CourseSystem = {
  name: 'moodle',
  file: GRADEBOOKS.moodle,
  export: 'the grading worksheet',

  refusal(recipients, { roster }) {
    if (!isExportOf('moodle', roster))
      return recipients.every(({ student }) => student.mayBeGroup) ? UNCONFIRMED : undefined;
    const isOnScale = roster.header.some((title) => squashed(title) === 'scale');
    return isOnScale
      ? 'the assignment is graded on a scale, so Moodle would skip every number. Set its grade type to Point, and export the roster again.'
      : undefined;
  },

  columnIn: ({ gradeColumns }) => gradeColumns.at(0),

  doubtAbout: ({ row, mayBeGroup }, roster) =>
    mayBeGroup || (isExportOf('moodle', roster) && row === undefined)
      ? "a number that no roster confirms, and that may be a group's"
      : undefined,

  // Moodle replaces the comment along with the mark, so one that we did not write is handed back.
  commentFor({ student, assessment, cells }, { roster, rubric, history }) {
    const present = cells?.[roster?.worksheet?.comments ?? -1] ?? '';
    if (present.trim() && !history.hasComment(`moodle ${student.id}`, present))
      return { text: present, isOurs: false };
    return {
      text: html`${commentOn(assessment, rubric).map((line) => html`<p>${line}</p>`)}`.markup,
      isOurs: true,
    };
  },

  // Moodle refuses a file that lacks any of the three first titles. It reads a number after its word for participant.
  csv(rows, { roster }) {
    const translated = translatedTitles(roster);
    const [identifier, grade, modified, comments] = translated ?? ENGLISH;
    const participant = ({ student, cells }: ImportRow) =>
      (translated && cells?.[roster?.worksheet?.identifier ?? -1].trim()) ?? `Participant ${student.id}`;
    return csvOfColumns<ImportRow>(
      [
        [identifier, participant],
        ['Full name', ({ student }) => student.name],
        [grade, ({ points }) => points],
        [modified, () => ''],
        [comments, ({ comment }) => comment],
      ],
      [rows],
    );
  },

  steps(_rows, _recipients, { roster }) {
    const language = translatedTitles(roster) ? "the worksheet's language" : 'English';
    const upload = `Upload ${GRADEBOOKS.moodle} with "Upload grading worksheet", with Moodle in ${language}. Always tick "Allow updating records that have been modified more recently", or Moodle skips students.`;
    return [upload];
  },
};
