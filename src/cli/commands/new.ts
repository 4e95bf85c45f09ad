import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { UsageError } from '../../common/errors.ts';
import { packageText } from '../../common/paths.ts';
import { OutputError } from '../../files/output.ts';
import { printable, printableLines } from '../../game/text.ts';
import { findEntry } from '../../pack/entry.ts';
import { spellTeam } from '../../pack/team-argument.ts';
import { shellWord } from '../../run/replay-command.ts';
import { setUpCompletion, setUpPythonCompletion } from '../completion.ts';
import { writeNewFiles } from '../new-files.ts';
import { addExamples } from '../options.ts';
import { TEMPLATES, type TemplateName, writeTemplate } from '../templates.ts';

/** Each language's starter is `starters/team` with its ending. */
const ENDINGS = { ts: '.ts', js: '.js', c: '.c', tcl: '.tcl', python: '.py' } as const;
type Language = keyof typeof ENDINGS;
const LANGUAGES = Object.keys(ENDINGS) as Language[];

/** The name in every starter. */
const STARTER_NAME = 'My Team';

/** Only letters, digits and spaces, which mean nothing special in any language's string. */
function teamNameFrom(stem: string): string {
  const words = stem.normalize().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(' ') || STARTER_NAME;
}

function languageOf(path: string, asked: Language | undefined): Language {
  const ending = extname(path).toLowerCase();
  if (ending === '') return asked ?? 'ts';
  const implied = LANGUAGES.find((language) => ENDINGS[language] === ending);
  if (!implied)
    throw new UsageError(
      `a new team is a folder, or a file that ends in ${Object.values(ENDINGS).join(' ')}, and not ${ending}. A rubric ends in .yml.`,
    );
  if (asked && asked !== implied)
    throw new UsageError(`--language ${asked} needs a file that ends in ${ENDINGS[asked]}`);
  return implied;
}

function writeStarter(path: string, language: Language): string {
  const isFolder = extname(path) === '';
  const file = isFolder ? join(path, `main${ENDINGS[language]}`) : path;
  const starter = packageText(`starters/team${ENDINGS[language]}`);
  const name = teamNameFrom(isFolder ? basename(resolve(path)) : parse(path).name);
  if (isFolder && existsSync(`${path}/.`) && findEntry(path))
    throw new OutputError(path, 'it holds a team already');
  writeNewFiles([[file, starter.replace(STARTER_NAME, name)]]);
  return file;
}

export const newCommand = new Command('new')
  .description('write a working team to start from, or a rubric or an autograder')
  .argument('<path>', 'the new file, or a folder for a team of several files')
  .addOption(new Option('--language <language>', "(default: by the file's ending, or ts)").choices(LANGUAGES))
  .addOption(
    new Option(
      '--template <template>',
      'for an instructor, in place of a team (default: rubric, for a .yml file)',
    )
      .choices(Object.keys(TEMPLATES))
      .conflicts('language'),
  )
  .action((path: string, flags: { language?: Language; template?: TemplateName }) => {
    const template = flags.template ?? (/\.ya?ml$/i.test(path) && !flags.language ? 'rubric' : undefined);
    if (template) return console.log(printableLines(writeTemplate(template, path)));
    const language = languageOf(path, flags.language);
    const file = writeStarter(path, language);
    const team = shellWord(spellTeam({ kind: 'path', path }));
    const [random, wall] = ['random', 'wall'].map((id) => spellTeam({ kind: 'built-in', id }));
    console.log(`Wrote ${printable(file)}.`);
    if (language === 'ts' || language === 'js') console.log(printable(setUpCompletion(dirname(file))));
    if (language === 'python') console.log(printable(setUpPythonCompletion(dirname(file))));
    console.log(`\nNext:\n  gridsoccer play ${team} ${random}\n  gridsoccer analyze ${team} ${wall}`);
  });

addExamples(newCommand, [
  'gridsoccer new mine.ts',
  'gridsoccer new my-team --language js',
  'gridsoccer new rubric.yml',
  'gridsoccer new autograder --template gradescope',
]);
