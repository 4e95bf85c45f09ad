import { otherSide } from '../../game/team.ts';
import { describeValues } from '../../terminal/wording.ts';
import { withValuesWritten } from '../editor/declarations.ts';
import { STUDIO_LANGUAGES } from '../sandbox/languages.ts';
import { MINE } from '../sandbox/messages.ts';
import { download } from './download.ts';
import { infoAbout } from './games.ts';
import type { Studio } from './state.ts';

/** Saves the editor's team as it plays, with the sliders' values in its declarations. It always saves the work. */
export async function downloadTeam(studio: Studio): Promise<void> {
  const origin = studio.origin.value;
  const { fixture, editor } = origin;
  const { fileName } = STUDIO_LANGUAGES[editor.language];
  const subject = studio.subject.value;
  const side = [subject, otherSide(subject)].find((each) => fixture[each] === MINE);
  let { text } = editor;
  try {
    if (!side || !fixture.params?.[side]) return;
    const values = (await studio.declared.settle(origin)).fixture.params?.[side] ?? {};
    const written = withValuesWritten(editor, (await infoAbout(MINE, origin)).params ?? {}, values);
    text = written.text;
    const unwritten = describeValues(written.unwritten);
    if (unwritten)
      throw new Error(
        `The code has no one declaration that could take ${unwritten}. Write that in yourself.`,
      );
  } catch (error) {
    const title = `${fileName} was saved without some of the sliders' values`;
    studio.trouble.value = { title, detail: (error as Error).message, origin };
  } finally {
    download(fileName, text);
  }
}
